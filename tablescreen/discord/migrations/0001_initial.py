import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0002_release_0_2"),
    ]

    operations = [
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="campaigns.campaign",
                    ),
                ),
                ("discord_id", models.CharField(max_length=20)),
                ("token", models.CharField(max_length=200)),
                ("thread", models.CharField(blank=True, max_length=20)),
                (
                    "name",
                    models.CharField(
                        blank=True, help_text="Blank until Discord has said.", max_length=80
                    ),
                ),
                (
                    "cursor",
                    models.PositiveBigIntegerField(
                        help_text="How far the lines follow the players' log."
                    ),
                ),
                (
                    "stamp",
                    models.UUIDField(
                        default=uuid.uuid4,
                        help_text="A sender writes only if it is the one that it read.",
                    ),
                ),
                ("leased_until", models.DateTimeField(null=True)),
                ("not_before", models.DateTimeField(null=True)),
                (
                    "trouble",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("unreachable", "Discord cannot be reached from the server."),
                            ("no-answer", "Discord did not answer."),
                            ("rate-limited", "Discord has asked for a pause."),
                            ("failing", "Discord answered with an error."),
                            (
                                "forbidden",
                                "Discord, or a firewall on the way, is turning this server away.",
                            ),
                            (
                                "thread-locked",
                                "The thread is locked or archived. Open it again in Discord.",
                            ),
                            (
                                "gone",
                                "Discord does not know this webhook. It was deleted, or copied only in part.",
                            ),
                            (
                                "no-thread",
                                "Discord does not know that thread. Check the number after thread_id=.",
                            ),
                            (
                                "forum",
                                "The channel is a forum. Add ?thread_id= and a post's number to the address.",
                            ),
                        ],
                        max_length=20,
                    ),
                ),
                ("failures", models.PositiveIntegerField(default=0, help_text="In a row.")),
                ("last_sent", models.DateTimeField(null=True)),
                (
                    "last_unanswered",
                    models.DateTimeField(help_text="That post may have arrived.", null=True),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("discord_id", models.CharField(max_length=20)),
                (
                    "due",
                    models.DateTimeField(
                        help_text="When to correct it, if its lines changed.", null=True
                    ),
                ),
                (
                    "webhook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to="discord.webhook",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Line",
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
                        choices=[("entry", "Entry"), ("request", "Request"), ("digest", "Digest")],
                        max_length=10,
                    ),
                ),
                ("subject", models.UUIDField()),
                ("part", models.PositiveIntegerField()),
                (
                    "position",
                    models.PositiveBigIntegerField(help_text="By the players' log's counter."),
                ),
                ("text", models.TextField()),
                ("noted", models.DateTimeField()),
                ("alone", models.BooleanField(default=False, help_text="It shares no message.")),
                (
                    "blocked",
                    models.BooleanField(
                        default=False, help_text="Discord will not take this text."
                    ),
                ),
                (
                    "message",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lines",
                        to="discord.message",
                    ),
                ),
                (
                    "webhook",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lines",
                        to="discord.webhook",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "pk"],
            },
        ),
        migrations.AddIndex(
            model_name="message",
            index=models.Index(
                condition=models.Q(("due", None), _negated=True),
                fields=["webhook", "due"],
                name="message_due",
            ),
        ),
        migrations.AddIndex(
            model_name="line",
            index=models.Index(
                condition=models.Q(("message", None)),
                fields=["webhook", "position"],
                name="line_unposted",
            ),
        ),
        migrations.AddConstraint(
            model_name="line",
            constraint=models.UniqueConstraint(
                fields=("webhook", "kind", "subject", "part"), name="line_part"
            ),
        ),
    ]
