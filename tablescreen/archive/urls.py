from django.urls import path

from tablescreen.archive import views

urlpatterns = [
    path("import/", views.import_archive, name="import-archive"),
    path("<door:door>/archive/", views.export_archive, name="export-archive"),
    path("<door:door>/settings/delete/", views.delete_campaign, name="delete-campaign"),
]
