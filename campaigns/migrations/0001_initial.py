import uuid

import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaigns.models.accounts
import campaigns.models.campaigns


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=100)),
                (
                    "game",
                    models.CharField(
                        choices=[
                            ("sw", "Swords & Wizardry Complete"),
                            ("whitebox", "Swords & Wizardry White Box"),
                            ("ll", "Labyrinth Lord, B/X or Old-School Essentials"),
                        ],
                        default="sw",
                        max_length=20,
                    ),
                ),
                (
                    "invitation",
                    models.CharField(
                        default=campaigns.models.campaigns.new_invitation,
                        max_length=32,
                        unique=True,
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("retired", models.BooleanField(default=False)),
                ("is_demo", models.BooleanField(default=False)),
                ("players_see_clock", models.BooleanField(default=False)),
                ("players_roll", models.BooleanField(default=False)),
                ("wandering_checks", models.BooleanField(default=False)),
                (
                    "rule_editors",
                    models.CharField(
                        choices=[
                            ("referee", "The Referee alone"),
                            ("propose", "Players propose, and the Referee decides"),
                            ("everyone", "Everyone edits"),
                        ],
                        default="propose",
                        max_length=20,
                    ),
                ),
                ("referee_change", models.PositiveBigIntegerField(default=0)),
                ("referee_refresh", models.PositiveBigIntegerField(default=0)),
                ("player_change", models.PositiveBigIntegerField(default=0)),
                ("player_refresh", models.PositiveBigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "first_name",
                    models.CharField(blank=True, max_length=150, verbose_name="first name"),
                ),
                (
                    "last_name",
                    models.CharField(blank=True, max_length=150, verbose_name="last name"),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                ("username", models.CharField(max_length=100, unique=True, verbose_name="name")),
                ("is_guest", models.BooleanField(default=False)),
                ("is_demo", models.BooleanField(default=False)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            managers=[
                ("objects", campaigns.models.accounts.AnyCaseUserManager()),
            ],
        ),
        migrations.CreateModel(
            name="Action",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("sender", models.CharField(max_length=64)),
                ("location", models.TextField(blank=True)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["sender", "at"], name="campaigns_a_sender_ad520f_idx")
                ],
            },
        ),
        migrations.CreateModel(
            name="GameSession",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4)),
                ("title", models.CharField(blank=True, max_length=100)),
                ("summary", models.TextField(blank=True)),
                (
                    "present",
                    models.JSONField(
                        default=list, help_text="Each character's UUID and name, at its end."
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("started", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended", models.DateTimeField(null=True)),
                ("summary_shared", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4)),
                ("position", models.PositiveBigIntegerField()),
                ("change", models.PositiveBigIntegerField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("kind", models.CharField(max_length=20)),
                ("words", models.TextField(help_text="The entry as searches see it.")),
                ("void", models.BooleanField(default=False)),
                ("body", models.JSONField()),
                (
                    "step",
                    models.PositiveBigIntegerField(
                        help_text="The same for the entries of one action, which are undone together."
                    ),
                ),
                ("author", models.CharField(max_length=100)),
                (
                    "author_uuid",
                    models.UUIDField(help_text="The member's, who may since have left."),
                ),
                (
                    "audience",
                    models.CharField(
                        choices=[
                            ("everything", "everything"),
                            ("attempt", "the attempt"),
                            ("nothing", "nothing"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "exposed",
                    models.BooleanField(
                        default=False, help_text="Players saw more than they now do."
                    ),
                ),
                ("flagged", models.BooleanField(default=False)),
                ("undoable", models.BooleanField(default=False)),
                ("revised", models.BooleanField(default=False)),
                (
                    "applied",
                    models.JSONField(default=dict, help_text="The effects that it has had so far."),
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
                (
                    "cause",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="consequences",
                        to="campaigns.entry",
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="entries",
                        to="campaigns.gamesession",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Member",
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
                    "role",
                    models.CharField(
                        choices=[("referee", "Referee"), ("player", "Player")], max_length=10
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "users",
                    models.ManyToManyField(related_name="memberships", to=settings.AUTH_USER_MODEL),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                (
                    "purpose",
                    models.CharField(
                        choices=[
                            ("first-account", "First Account"),
                            ("new-referee", "New Referee"),
                            ("sign-in", "Sign In"),
                            ("new-phone", "New Phone"),
                            ("demo", "Demo"),
                        ],
                        max_length=20,
                    ),
                ),
                ("expires", models.DateTimeField()),
                (
                    "campaign",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="campaigns.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Mention",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("part", models.CharField(max_length=10)),
                ("subject", models.UUIDField(db_index=True)),
                ("outcome", models.CharField(blank=True, max_length=10)),
                ("chance", models.FloatField(null=True)),
                ("d20", models.PositiveSmallIntegerField(null=True)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mentions",
                        to="campaigns.entry",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PublicEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4)),
                ("position", models.PositiveBigIntegerField()),
                ("change", models.PositiveBigIntegerField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("kind", models.CharField(max_length=20)),
                ("words", models.TextField(help_text="The entry as searches see it.")),
                ("void", models.BooleanField(default=False)),
                ("body", models.JSONField()),
                ("earlier", models.BooleanField(default=False)),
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
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="entry",
            name="public",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.publicentry",
            ),
        ),
        migrations.CreateModel(
            name="PublicMention",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("part", models.CharField(max_length=10)),
                ("subject", models.UUIDField(db_index=True)),
                ("outcome", models.CharField(blank=True, max_length=10)),
                ("chance", models.FloatField(null=True)),
                ("d20", models.PositiveSmallIntegerField(null=True)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mentions",
                        to="campaigns.publicentry",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PublicSession",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4)),
                ("title", models.CharField(blank=True, max_length=100)),
                ("summary", models.TextField(blank=True)),
                (
                    "present",
                    models.JSONField(
                        default=list, help_text="Each character's UUID and name, at its end."
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="publicentry",
            name="session",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="entries",
                to="campaigns.publicsession",
            ),
        ),
        migrations.AddField(
            model_name="gamesession",
            name="public",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.publicsession",
            ),
        ),
        migrations.CreateModel(
            name="Version",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("change", models.PositiveBigIntegerField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("author", models.CharField(max_length=100)),
                (
                    "correction",
                    models.CharField(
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
                            ("time-given-back", "Time given back"),
                        ],
                        max_length=20,
                    ),
                ),
                ("undoable", models.BooleanField()),
                ("body", models.JSONField()),
                (
                    "audience",
                    models.CharField(
                        choices=[
                            ("everything", "everything"),
                            ("attempt", "the attempt"),
                            ("nothing", "nothing"),
                        ],
                        max_length=10,
                    ),
                ),
                ("flagged", models.BooleanField()),
                ("void", models.BooleanField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="versions",
                        to="campaigns.entry",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("username"),
                name="username_unique_in_any_case",
                violation_error_message="Someone here already has that name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("campaign", "uuid"), name="member_uuid"),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                models.F("campaign"),
                django.db.models.functions.text.Lower("name"),
                name="member_name",
            ),
        ),
        migrations.AddConstraint(
            model_name="link",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("purpose__in", ["first-account", "new-referee"]),
                    models.Q(("purpose", "sign-in"), ("user__isnull", False)),
                    models.Q(("member__isnull", False), ("purpose", "new-phone")),
                    models.Q(
                        ("campaign__isnull", False), ("purpose", "demo"), ("user__isnull", False)
                    ),
                    _connector="OR",
                ),
                name="link_knows_whom_it_lets_in",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                fields=["session", "position"], name="campaigns_e_session_aca11d_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                fields=["campaign", "kind", "position"], name="campaigns_e_campaig_87c61b_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("flagged", True)),
                fields=["campaign", "position"],
                name="flagged",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("campaign", "uuid"), name="entry_uuid"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("campaign", "position"), name="entry_position"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("campaign", "change"), name="entry_change"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(("position__lte", models.F("change"))), name="entry_in_order"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("audience", "nothing"), _negated=True),
                    ("public", None),
                    _connector="OR",
                ),
                name="secret_is_not_told",
            ),
        ),
        migrations.AddConstraint(
            model_name="publicsession",
            constraint=models.UniqueConstraint(
                fields=("campaign", "uuid"), name="public_session_uuid"
            ),
        ),
        migrations.AddIndex(
            model_name="publicentry",
            index=models.Index(
                fields=["session", "position"], name="campaigns_p_session_dcdd74_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="publicentry",
            constraint=models.UniqueConstraint(
                fields=("campaign", "uuid"), name="publicentry_uuid"
            ),
        ),
        migrations.AddConstraint(
            model_name="publicentry",
            constraint=models.UniqueConstraint(
                fields=("campaign", "position"), name="publicentry_position"
            ),
        ),
        migrations.AddConstraint(
            model_name="publicentry",
            constraint=models.UniqueConstraint(
                fields=("campaign", "change"), name="publicentry_change"
            ),
        ),
        migrations.AddConstraint(
            model_name="publicentry",
            constraint=models.CheckConstraint(
                condition=models.Q(("position__lte", models.F("change"))),
                name="publicentry_in_order",
            ),
        ),
        migrations.AddConstraint(
            model_name="gamesession",
            constraint=models.UniqueConstraint(fields=("campaign", "uuid"), name="session_uuid"),
        ),
        migrations.AddConstraint(
            model_name="gamesession",
            constraint=models.UniqueConstraint(
                fields=("campaign", "number"), name="session_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="gamesession",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ended", None)), fields=("campaign",), name="one_open_session"
            ),
        ),
        migrations.AddConstraint(
            model_name="version",
            constraint=models.UniqueConstraint(
                fields=("campaign", "change"), name="version_change"
            ),
        ),
    ]
