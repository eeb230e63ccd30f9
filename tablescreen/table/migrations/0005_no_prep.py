from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("table", "0004_prep_becomes_a_dungeon")]
    operations = [migrations.DeleteModel(name="Prep")]
