import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_release_0_2"),
        ("table", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="clock",
            name="fight_ended",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="clock",
            name="opening",
            field=models.IntegerField(default=480, help_text="The minute before any entry."),
        ),
        migrations.CreateModel(
            name="Dungeon",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4)),
                ("name", models.CharField(max_length=100)),
                (
                    "opening",
                    models.TextField(blank=True, help_text="As typed, up to the first room."),
                ),
                (
                    "tables",
                    models.JSONField(default=list, help_text="The UUIDs of those in its key."),
                ),
                ("wandering", models.JSONField(default=dict)),
                (
                    "earlier_key",
                    models.TextField(blank=True, help_text="As it was before its last change."),
                ),
                (
                    "chosen_at",
                    models.JSONField(
                        default=list,
                        help_text="Each time that it was made current, by the Referee's log's counter.",
                    ),
                ),
                ("current", models.BooleanField(default=False)),
                ("removed", models.BooleanField(default=False)),
                (
                    "edition",
                    models.UUIDField(
                        default=uuid.uuid4, help_text="Replaced whenever its rooms change."
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="dungeons",
                        to="campaigns.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Room",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4)),
                ("position", models.PositiveIntegerField()),
                ("text", models.TextField(help_text="As typed, from its heading up to the next.")),
                ("number", models.CharField(max_length=20)),
                ("title", models.CharField(blank=True, max_length=100)),
                ("notes", models.TextField(blank=True)),
                (
                    "doubts",
                    models.JSONField(default=list, help_text="Why some lines are only notes."),
                ),
                ("features", models.JSONField(default=list)),
                (
                    "former_names",
                    models.JSONField(
                        default=dict,
                        help_text="The UUIDs of features that were renamed or taken out.",
                    ),
                ),
                ("removed", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rooms",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "dungeon",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rooms",
                        to="table.dungeon",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="dungeon",
            constraint=models.UniqueConstraint(fields=("campaign", "uuid"), name="dungeon_uuid"),
        ),
        migrations.AddConstraint(
            model_name="dungeon",
            constraint=models.UniqueConstraint(
                condition=models.Q(("current", True)),
                fields=("campaign",),
                name="one_current_dungeon",
            ),
        ),
        migrations.AddConstraint(
            model_name="room",
            constraint=models.UniqueConstraint(fields=("campaign", "uuid"), name="room_uuid"),
        ),
    ]
