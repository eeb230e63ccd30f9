import uuid

import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Character",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4)),
                (
                    "seat",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(999),
                        ]
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                (
                    "status",
                    models.CharField(
                        choices=[("here", "Here"), ("away", "Away"), ("dead", "Dead")],
                        default="here",
                        max_length=10,
                    ),
                ),
                (
                    "level",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(40),
                        ],
                    ),
                ),
                ("classes", models.JSONField(blank=True, default=list)),
                ("ancestry", models.CharField(blank=True, max_length=100)),
                ("backgrounds", models.JSONField(blank=True, default=list)),
                (
                    "strength",
                    models.SmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="STR",
                    ),
                ),
                (
                    "dexterity",
                    models.SmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="DEX",
                    ),
                ),
                (
                    "constitution",
                    models.SmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="CON",
                    ),
                ),
                (
                    "intelligence",
                    models.SmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="INT",
                    ),
                ),
                (
                    "wisdom",
                    models.SmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="WIS",
                    ),
                ),
                (
                    "charisma",
                    models.SmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="CHA",
                    ),
                ),
                (
                    "hit_points",
                    models.SmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(-9999),
                            django.core.validators.MaxValueValidator(9999),
                        ],
                    ),
                ),
                (
                    "max_hit_points",
                    models.SmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(9999),
                        ],
                        verbose_name="maximum hit points",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="characters",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="characters",
                        to="campaigns.member",
                    ),
                ),
            ],
            options={
                "ordering": ["seat"],
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "uuid"), name="character_uuid"),
                    models.UniqueConstraint(fields=("campaign", "seat"), name="character_seat"),
                    models.CheckConstraint(
                        condition=models.Q(("level__lte", 40)), name="character_level"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("hit_points__range", (-9999, 9999)),
                            ("max_hit_points__range", (1, 9999)),
                        ),
                        name="character_hit_points",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("strength__range", (1, 30))), name="character_strength"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("dexterity__range", (1, 30))),
                        name="character_dexterity",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("constitution__range", (1, 30))),
                        name="character_constitution",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("intelligence__range", (1, 30))),
                        name="character_intelligence",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("wisdom__range", (1, 30))), name="character_wisdom"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("charisma__range", (1, 30))), name="character_charisma"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="CharacterClass",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4)),
                ("name", models.CharField(max_length=100)),
                ("features", models.JSONField(blank=True, default=list)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="classes",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "uuid"), name="class_uuid"),
                    models.UniqueConstraint(fields=("campaign", "name"), name="class_name"),
                ],
            },
        ),
    ]
