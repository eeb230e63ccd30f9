from django.apps import AppConfig


class TableConfig(AppConfig):
    name = "tablescreen.table"

    def ready(self) -> None:
        from rules.random_tables import saving
        from tablescreen.table.dungeon import wandering_tables

        saving.name_followers.append(wandering_tables.follow)
