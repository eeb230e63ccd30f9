from django.urls import path

from characters import views
from characters.importing import views as importing

urlpatterns = [
    path("<door:door>/party/", views.party, name="party"),
    path("<door:door>/party/add/", views.add, name="add-character"),
    path("<door:door>/party/import/", importing.import_party, name="import-party"),
    path("<door:door>/party/party.csv", views.export, name="export-party"),
    path("<door:door>/party/<uuid:uuid>/", views.edit, name="edit-character"),
    path("<door:door>/party/<uuid:uuid>/claim/", views.claim, name="claim-character"),
    path("<door:door>/party/<uuid:uuid>/remove/", views.remove, name="remove-character"),
]
