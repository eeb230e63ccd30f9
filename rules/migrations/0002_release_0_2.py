import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_release_0_2"),
        ("rules", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="PastRandomTable",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("dice", models.TextField()),
                ("rows", models.JSONField(default=list)),
                ("text", models.TextField(help_text="What the dice and the rows were read from.")),
                ("shared", models.BooleanField(default=False)),
                ("removed", models.BooleanField(default=False)),
                ("version", models.PositiveIntegerField(default=1)),
                (
                    "until",
                    models.PositiveBigIntegerField(help_text="By the Referee's log's counter."),
                ),
                (
                    "at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="When it was replaced."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PreviewedPack",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, unique=True)),
                ("text", models.TextField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="RandomTable",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("dice", models.TextField()),
                ("rows", models.JSONField(default=list)),
                ("text", models.TextField(help_text="What the dice and the rows were read from.")),
                ("shared", models.BooleanField(default=False)),
                ("removed", models.BooleanField(default=False)),
                ("version", models.PositiveIntegerField(default=1)),
                ("uuid", models.UUIDField(default=uuid.uuid4)),
                (
                    "since",
                    models.PositiveBigIntegerField(help_text="By the Referee's log's counter."),
                ),
                ("wandering", models.BooleanField(default=False)),
                ("row_count", models.PositiveIntegerField(default=0)),
                ("length", models.PositiveIntegerField(default=0)),
                ("calls", models.JSONField(default=list)),
            ],
        ),
        migrations.AddField(
            model_name="proposal",
            name="unamended",
            field=models.JSONField(
                help_text="What `after` would have been, if amended.", null=True
            ),
        ),
        migrations.AddField(
            model_name="revision",
            name="class_change",
            field=models.JSONField(null=True),
        ),
        migrations.AlterField(
            model_name="revision",
            name="verb",
            field=models.CharField(
                choices=[
                    ("added", "Added"),
                    ("changed", "Changed"),
                    ("reverted", "Reverted"),
                    ("reset", "Reset"),
                    ("retired", "Retired"),
                    ("restored", "Restored"),
                    ("removed", "Removed"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.CheckConstraint(
                condition=models.Q(("task", None), ("class_change__isnull", True), _connector="OR"),
                name="revision_has_one_subject",
            ),
        ),
        migrations.AddField(
            model_name="pastrandomtable",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaigns.campaign",
            ),
        ),
        migrations.AddField(
            model_name="previewedpack",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaigns.campaign",
            ),
        ),
        migrations.AddField(
            model_name="randomtable",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="random_tables",
                to="campaigns.campaign",
            ),
        ),
        migrations.AddField(
            model_name="pastrandomtable",
            name="random_table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="past",
                to="rules.randomtable",
            ),
        ),
        migrations.AddConstraint(
            model_name="randomtable",
            constraint=models.UniqueConstraint(
                fields=("campaign", "uuid"), name="random_table_uuid"
            ),
        ),
        migrations.AddConstraint(
            model_name="randomtable",
            constraint=models.UniqueConstraint(
                condition=models.Q(("wandering", True)),
                fields=("campaign",),
                name="one_wandering_table",
            ),
        ),
        migrations.AddConstraint(
            model_name="pastrandomtable",
            constraint=models.UniqueConstraint(
                fields=("random_table", "version"), name="random_table_version"
            ),
        ),
    ]
