"""How much of each thing a user may have. Every limit is well above real use."""

DICE = 50
ROUSE_CHECKS = 5
DAMAGE = 50
XP = 1000  # in one award or purchase

NAME_LENGTH = 50
NOTE_LENGTH = 200
MERIT_NOTE_LENGTH = 100
POOL_LENGTH = 200
SHEET_TEXT_LENGTH = 4000
PASTE_LENGTH = 20_000  # of an uploaded text, prose and all
STORY_LENGTH = 1000
LINK_LENGTH = 500
CLAIM_LENGTH = 600  # a claim's reason, with room for links to scenes

CUSTOM_TRAITS = 50
SPECIALTIES = 100
POWERS = 100
MACROS = 50
GEAR = 50
MERITS = 100
STANDARD_POOL = 10
STORY_LINES = 50
XP_REQUESTS = 10  # the claims and purchases that one character has waiting

DRAFTS_PER_PLAYER = 5  # in one chronicle
STARTING_EXTRA = 100  # freebies, or XP
COTERIE_MEMBERS = 12
TENETS = 10
NPCS_AT_ONCE = 20
CHARACTERS_PER_PLAYER = 25
CHARACTERS_MADE_BY_A_PLAYER = 50  # in one chronicle, retired and handed on included
CHARACTERS_PER_CHRONICLE = 3000
CHRONICLES_PER_SERVER = 50
STORYTELLERS = 25
