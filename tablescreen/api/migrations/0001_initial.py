import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0002_release_0_2"),
    ]

    operations = [
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, unique=True)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("name", models.CharField(max_length=100)),
                (
                    "side",
                    models.CharField(
                        choices=[("referee", "referee"), ("player", "player")], max_length=10
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "last_used",
                    models.DateTimeField(help_text="The first use on that day.", null=True),
                ),
                (
                    "maker",
                    models.ForeignKey(
                        help_text="The Referee who saw its secret.",
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.member",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.member",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=200)),
                (
                    "request",
                    models.CharField(
                        help_text="A digest of its address and its body.", max_length=64
                    ),
                ),
                ("answer", models.TextField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "token",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="receipts",
                        to="api.token",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="token",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("side", "player"), ("member", models.F("maker")), _connector="OR"
                ),
                name="referees_token_is_their_own",
            ),
        ),
        migrations.AddIndex(
            model_name="receipt",
            index=models.Index(fields=["token", "at"], name="api_receipt_token_i_07d4f8_idx"),
        ),
        migrations.AddConstraint(
            model_name="receipt",
            constraint=models.UniqueConstraint(fields=("token", "key"), name="receipt_key"),
        ),
    ]
