from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="added_by",
            field=models.UUIDField(
                blank=True, help_text="A player, who may have been removed since.", null=True
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="saves",
            field=models.JSONField(blank=True, default=list, help_text="In place of the class's."),
        ),
        migrations.AddField(
            model_name="characterclass",
            name="added_by",
            field=models.UUIDField(
                blank=True, help_text="A player, who may have been removed since.", null=True
            ),
        ),
    ]
