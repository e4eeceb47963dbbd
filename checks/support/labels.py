"""The few words of the full screen that checks look for. Otherwise they go by names, amounts and saves."""

HOME_MENU = "The tour"  # It is on the home screen, and on the last release's too.
PLAIN_MENU = "1. "  # Plain mode numbers the items of its menus.
CHIP_OF_25 = " 25 "
DEAL_BUTTON = "Enter Deal"
STAND_BUTTON = "S Stand"
# The coach is offered once a move is asked for. The last release wrote it "[C]oach".
COACH_BUTTON = "oach"
TOO_SMALL = "larger"
PASTE_REFUSED = "Pasted"
