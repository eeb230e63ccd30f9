import factory
from django.contrib.auth.hashers import make_password

from campaigns.models import User
from characters.models import Character

PASSWORD = "a long rope"


class RefereeFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda n: f"Referee {n}")
    password = factory.LazyFunction(lambda: make_password(PASSWORD))


class CharacterFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Character

    name = factory.Sequence(lambda n: f"Hireling {n}")
    seat = factory.LazyAttribute(lambda self: self.campaign.characters.count() + 1)
    classes = ["Fighter"]
    strength = dexterity = wisdom = 13
    hit_points = max_hit_points = 6
