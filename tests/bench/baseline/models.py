from django.db import models


class Roll(models.Model):
    table = models.IntegerField(db_index=True)
    face = models.IntegerField()
