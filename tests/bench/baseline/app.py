"""The least that shows a saved d20 to a table: one insert and one group message."""

import secrets

from asgiref.sync import async_to_sync
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.apps import apps
from django.http import HttpResponse
from django.urls import path


def roll(request, table):
    if not request.user.is_authenticated:
        return HttpResponse(status=403)
    saved = apps.get_model("baseline.Roll").objects.create(
        table=table, face=secrets.randbelow(20) + 1
    )
    message = {"type": "rolled", "html": f"<article>{saved.face}</article>"}
    async_to_sync(get_channel_layer().group_send)(f"table-{table}", message)
    return HttpResponse(status=204)


class Viewer(AsyncWebsocketConsumer):
    async def connect(self):
        table = self.scope["url_route"]["kwargs"]["table"]
        await self.channel_layer.group_add(f"table-{table}", self.channel_name)
        await self.accept()

    async def rolled(self, message):
        await self.send(message["html"])


urlpatterns = [path("<int:table>/roll/", roll)]
