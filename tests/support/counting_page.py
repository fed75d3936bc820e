"""Opening the counting page with a file of one's own."""

from tests.support.browser import SOLVING

PLAN = b'system = "hi-lo"\ninsurance = 3\nplays = ["hard 16 v T: stand from 0"]\n[bets]\n0 = 10\n2 = 50'
SINGLE_DECK = "/counting?rules=vegas&decks=1&surrender=false"


def with_my_file(phone):
    phone.open(SINGLE_DECK).page.locator(".finder").wait_for(timeout=SOLVING)
    open_file(phone, PLAN)
    phone.sees("Insure from +3 up.")
    return phone


def open_file(phone, data):
    picker = phone.page.locator(".choice input[type=file]").last
    picker.set_input_files({"name": "mine.toml", "mimeType": "text/plain", "buffer": data})
