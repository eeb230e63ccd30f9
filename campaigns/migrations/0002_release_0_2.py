import uuid

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="AccessChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, unique=True)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("removed", "Removed"),
                            ("reinstated", "Reinstated"),
                            ("role", "Role"),
                            ("phone-signed-out", "Phone Signed Out"),
                            ("signed-out", "Signed Out"),
                            ("password", "Password"),
                            ("invitation", "Invitation"),
                            ("link-ended", "Link Ended"),
                            ("token-revoked", "Token Revoked"),
                            ("webhook-ended", "Webhook Ended"),
                        ],
                        max_length=20,
                    ),
                ),
                ("facts", models.JSONField()),
            ],
            options={
                "ordering": ["at", "pk"],
            },
        ),
        migrations.CreateModel(
            name="SigningKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
            ],
        ),
        migrations.AddField(
            model_name="campaign",
            name="first_session",
            field=models.PositiveIntegerField(
                default=1, validators=[django.core.validators.MaxValueValidator(9999)]
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="game_is_in_doubt",
            field=models.BooleanField(
                default=False, help_text="It began when Labyrinth Lord and B/X were one choice."
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="stamp",
            field=models.UUIDField(default=uuid.uuid4),
        ),
        migrations.AddField(
            model_name="publicsession",
            name="closed_at",
            field=models.PositiveBigIntegerField(
                help_text="By the players' log's counter, for as long as it stays ended.", null=True
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="device",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name="user",
            name="is_television",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="user",
            name="last_seen",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="version",
            name="step",
            field=models.PositiveBigIntegerField(default=0, help_text="As for an entry."),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="game",
            field=models.CharField(
                choices=[
                    ("sw", "Swords & Wizardry Complete"),
                    ("whitebox", "Swords & Wizardry White Box"),
                    ("ll", "Labyrinth Lord"),
                    ("bx", "B/X or Old-School Essentials"),
                ],
                default="sw",
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="applied",
            field=models.JSONField(
                default=dict,
                help_text="For a roll, what the entries that it caused give, by subject.",
            ),
        ),
        migrations.AlterField(
            model_name="version",
            name="correction",
            field=models.CharField(
                choices=[
                    ("fixed", "Fixed"),
                    ("hidden", "Hidden"),
                    ("revealed", "Revealed"),
                    ("flagged", "Flagged"),
                    ("unflagged", "Unflagged"),
                    ("voided", "Voided"),
                    ("restored", "Restored"),
                    ("undone", "Undone"),
                    ("complication", "Complication"),
                    ("answered", "Answered"),
                    ("applied", "Applied"),
                    ("time-given-back", "Time given back"),
                    ("with-its-cause", "Followed its cause"),
                ],
                max_length=20,
            ),
        ),
        migrations.CreateModel(
            name="PastValues",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("character", "Character"), ("room", "Room")], max_length=10
                    ),
                ),
                ("subject", models.UUIDField(db_index=True)),
                ("until", models.DateTimeField(default=django.utils.timezone.now)),
                ("values", models.JSONField()),
                (
                    "is_beginning",
                    models.BooleanField(
                        default=False,
                        help_text="It did not exist until then, and began with these values.",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["campaign", "kind", "until"], name="campaigns_p_campaig_8fb953_idx"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Removal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(help_text="The member's.")),
                ("name", models.CharField(max_length=100)),
                (
                    "belongings",
                    models.JSONField(help_text="Lists of ids, which only higher apps can read."),
                ),
                (
                    "invitation",
                    models.CharField(help_text="The link that they may still have.", max_length=32),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="removals",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "users",
                    models.ManyToManyField(related_name="removals", to=settings.AUTH_USER_MODEL),
                ),
            ],
            options={
                "ordering": ["-pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "uuid"), name="removal_uuid")
                ],
            },
        ),
        migrations.CreateModel(
            name="ReturnRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, unique=True)),
                (
                    "invitation",
                    models.CharField(
                        db_index=True,
                        help_text="The link that it came by, and with which it ends.",
                        max_length=32,
                    ),
                ),
                (
                    "word",
                    models.CharField(
                        help_text="Shown on both screens. It is no secret.", max_length=20
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("refused", models.BooleanField(default=False)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="return_requests",
                        to="campaigns.member",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="return_requests",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("invitation", "user"), name="one_request_a_browser"
                    )
                ],
            },
        ),
    ]
