"""The floor: ASGI with no framework and no database."""

from collections import defaultdict

viewers = defaultdict(list)


async def application(scope, receive, send):
    table = scope["path"].split("/")[1]
    await receive()
    if scope["type"] == "websocket":
        await send({"type": "websocket.accept"})
        viewers[table].append(send)
        await receive()
        viewers[table].remove(send)
        return
    for viewer in viewers[table]:
        await viewer({"type": "websocket.send", "text": "<article>20</article>"})
    await send({"type": "http.response.start", "status": 204})
    await send({"type": "http.response.body"})
