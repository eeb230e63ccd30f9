"""Who is in a campaign."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaigns.access import Viewer, own_view
from campaigns.audience import Side
from campaigns.errors import Refused
from campaigns.links import Purpose, make_link
from campaigns.log import Log, writing
from campaigns.models import Campaign, Member, Role, User
from campaigns.models.campaigns import new_invitation
from campaigns.records import Event
from campaigns.ring import ring, user_topic
from campaigns.wording import folded

RETRY_WITHIN = timedelta(minutes=5)
SHORTEST_KEY = 32


def new_guest(form_key: str = "") -> User:
    """A form that is sent again, because its answer was lost, gets the guest that it made."""
    name = f"guest {salted_hmac('guest', form_key).hexdigest()}"
    earlier = User.objects.filter(username=name).first()
    if earlier and timezone.now() - earlier.date_joined < RETRY_WITHIN:
        return earlier
    if earlier or len(form_key) < SHORTEST_KEY:
        name = f"guest {secrets.token_hex(20)}"
    return User.objects.create_user(name, is_guest=True)


def add_referee(campaign: Campaign, user: User) -> Viewer:
    member = campaign.members.create(name=user.username, role=Role.REFEREE)
    member.users.add(user)
    return own_view(member)


@transaction.atomic
def seat_importer(campaign: Campaign, user: User) -> Viewer:
    """An archive lets nobody in but its importer, who takes the place of its Referee."""
    referees = campaign.members.filter(role=Role.REFEREE)
    namesake = _namesake(campaign, user.username)
    is_referee = namesake and namesake.role == Role.REFEREE
    member = namesake if is_referee else referees.first() or namesake
    if member is None:
        return add_referee(campaign, user)
    referees.exclude(pk=member.pk).update(role=Role.PLAYER)
    # A player of the same name keeps it, since it is their way back in.
    member.name, member.role = member.name if namesake else user.username, Role.REFEREE
    member.save(update_fields=["name", "role"])
    member.users.add(user)
    return own_view(member)


def join(campaign: Campaign, user: User, name: str) -> Viewer:
    """A name that came with an archive, and that nobody holds yet, is the joiner's old place."""
    with writing(Viewer(Member(campaign=campaign, name=name), Side.PLAYERS)) as log:
        if already := campaign.members.filter(users=user).first():
            return own_view(already)
        member = _namesake(campaign, name) or campaign.members.create(name=name, role=Role.PLAYER)
        if member.role != Role.PLAYER or member.users.exists():
            raise Refused(
                f"{name} has joined already. If that is you, ask the Referee for a link for a new "
                "phone. If not, add an initial."
            )
        member.users.add(user)
        log.viewer = own_view(member)
        log.write(Event(text=f"{name} joins the table."))
        log.refresh(Side.REFEREE)
    return own_view(member)


def add_phone(member: Member, user: User) -> Viewer:
    """Gives another browser a player's place, in this campaign and no other."""
    viewer = Viewer(member, Side.PLAYERS)
    with writing(viewer):
        other = member.campaign.members.filter(users=user).exclude(pk=member.pk).first()
        if other:
            raise Refused(
                f"This browser is in the campaign as {other.name}. Open the link on the new phone."
            )
        member.users.add(user)
    return viewer


def new_phone_link(log: Log, member: Member) -> str:
    log.viewer.require_referee()
    if member.role == Role.REFEREE:
        raise Refused("A Referee signs in with their password.")
    return make_link(Purpose.NEW_PHONE, member=member)


def remove_member(log: Log, member: Member) -> None:
    _require_another(log, member)
    _recheck_sockets(member)
    log.write(Event(text=f"{member.name} leaves the table."))
    member.delete()
    log.refresh()


def set_role(log: Log, member: Member, role: Role) -> None:
    _require_another(log, member)
    _recheck_sockets(member)
    if role is Role.REFEREE:
        if not member.users.filter(is_guest=False).exists():
            raise Refused(f"{member.name} needs a Referee's account on this server first.")
        # Secrets stay behind a password.
        member.users.remove(*member.users.filter(is_guest=True))
        member.link_set.all().delete()
    member.role = role
    member.save(update_fields=["role"])
    log.write(Event(text=f"{member.name} is now a {'Referee' if role is Role.REFEREE else role}."))


def replace_invitation(log: Log) -> None:
    log.viewer.require_referee()
    log.campaign.invitation = new_invitation()
    log.campaign.save(update_fields=["invitation"])


def _namesake(campaign: Campaign, name: str) -> Member | None:
    return next((m for m in campaign.members.all() if folded(m.name) == folded(name)), None)


def _require_another(log: Log, member: Member) -> None:
    """No Referee unseats themselves, so a campaign always keeps one."""
    log.viewer.require_referee()
    if member == log.viewer.member:
        raise Refused("Another Referee has to do that for you.")
    if not log.campaign.members.filter(pk=log.viewer.member.pk, role=Role.REFEREE).exists():
        raise Refused("You are no longer a Referee of this campaign.")


def _recheck_sockets(member: Member) -> None:
    ring(*map(user_topic, member.users.values_list("pk", flat=True)))
