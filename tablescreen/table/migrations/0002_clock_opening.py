from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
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
    ]
