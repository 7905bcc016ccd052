"""The code that a host shows and a guest types."""

import re
import unicodedata

from ishido_link.engine import NotationError

CODE_LIMIT = 100
CODE_WORDS = 4

# 256 words, so each stands for one random byte.
_WORD_LIST = """
acorn almond amber anchor antler apple apron arrow aspen attic autumn badge
bagel bamboo banjo barley basket beacon beetle bench birch bishop blanket blossom
bonnet bottle boulder branch breeze brick bridge bronze bucket butter cabin cactus
camel candle canoe canyon carpet castle cedar chalk cherry chimney circle cliff
clover cobalt cocoa comet copper coral cotton crane crayon cricket crystal daisy
denim diamond dolphin donkey dragon drum eagle echo elbow ember engine falcon
feather fern ferry fiddle flame flute forest fossil fountain fox galaxy garden
garlic gecko ginger glacier globe goose granite grape guitar hammer harvest hazel
helmet heron honey hornet igloo indigo island ivory jacket jade jaguar jasmine
jelly jigsaw jungle kayak kettle kitten kiwi koala ladder lagoon lantern laurel
lemon lentil lilac linen lizard lobster lotus magnet mango maple marble meadow
melon mirror mitten monkey moon mosaic moss muffin mustard napkin nectar needle
noodle nutmeg oasis ocean olive onion opal orange orbit orchid otter owl
oyster paddle pagoda panda paper parrot peach peanut pebble pelican pencil pepper
piano pickle pigeon pillow planet plum pocket pond poppy potato prism puffin
pumpkin puzzle quartz quilt rabbit radish rainbow raven ribbon river robin rocket
ruby saddle saffron salmon sandal satin scarf shadow shell silver sketch sparrow
spider spinach spruce squid statue stone storm sugar summit sunset swan tablet
teapot temple thistle thunder tiger timber toast tomato topaz torch tower trumpet
tulip tundra tunnel turnip turtle twig umbrella valley vanilla velvet violin volcano
waffle wagon walnut walrus wheat whistle willow window winter wizard wolf wombat
yacht yellow zebra zipper
"""
WORDS = tuple(_WORD_LIST.split())


def make_code(random_bytes: bytes) -> str:
    return "-".join(WORDS[byte] for byte in random_bytes[:CODE_WORDS])


def normalise_code(text: str) -> str:
    """Lower-case words joined by hyphens, however they were typed."""
    code = "-".join(_words(text))
    if len(code) > CODE_LIMIT:
        raise NotationError(f"a code may have {CODE_LIMIT} characters at most")
    return code


def looks_like_code(text: str) -> bool:
    """Tell a code, even one with a slip in it, from a host's name."""
    if re.search(r"[.:]", text.rstrip(".")):
        return False
    words = _words(text)
    known = sum(word in WORDS for word in words)
    return len(words) > 1 and (
        " " in text or known > 1 or (len(words) == CODE_WORDS and text.replace("-", "").isalpha())
    )


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).lower())
