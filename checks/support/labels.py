"""The few words of the full screen that checks look for. Otherwise they go by names, amounts and saves."""

HOME_MENU = "The tour"  # It is on the home screen, and on the last release's too.
PLAIN_MENU = "1. "  # Plain mode numbers the items of its menus.
CHIP_OF_25 = "●25"
DEAL_BUTTON = "[Enter]"
STAND_BUTTON = "[S]tand"
TOO_SMALL = "larger"
PASTE_REFUSED = "Pasted"
