from django.urls import path

from characters import views

urlpatterns = [
    path("<door:door>/party/", views.party, name="party"),
    path("<door:door>/party/add/", views.add, name="add-character"),
    path("<door:door>/party/<uuid:uuid>/", views.edit, name="edit-character"),
    path("<door:door>/party/<uuid:uuid>/claim/", views.claim, name="claim-character"),
    path("<door:door>/party/<uuid:uuid>/remove/", views.remove, name="remove-character"),
]
