"""What a Referee would call a player's phone."""

from django.http import HttpRequest

# In order: most browsers also claim to be the ones below them.
SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Macintosh": "Mac or iPad",
    "Linux": "Linux",
}
BROWSERS = {
    "Edg": "Edge",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}


def device_name(request: HttpRequest) -> str:
    agent = request.headers.get("User-Agent", "")
    found = (
        next((name for mark, name in names.items() if mark in agent), None)
        for names in (SYSTEMS, BROWSERS)
    )
    return ", ".join(filter(None, found))
