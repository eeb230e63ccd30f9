from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0002_added_by")]

    operations = [
        migrations.AddField(
            model_name="character",
            name="saves",
            field=models.JSONField(blank=True, default=list, help_text="In place of the class's."),
        ),
    ]
