from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0004_campaign_stamp")]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="game_is_in_doubt",
            field=models.BooleanField(
                default=False, help_text="It began when Labyrinth Lord and B/X were one choice."
            ),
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
    ]
