"""Key shares that no honest peer sends.

They are the test vectors for low-order points in draft-irtf-cfrg-cpace-21, "CPace, a balanced composable
PAKE", by Michel Abdalla, Björn Haase and Julia Hesse, with the scalar that it multiplies them by.
"""

SCALAR = bytes.fromhex("af46e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449aff")

# Any scalar times one of these is zero. Each has a name, and a description.
LOW_ORDER = {
    "zero": ("the point 0", bytes(32)),
    "one": ("the point 1", bytes.fromhex("01" + "00" * 31)),
    "minus-one": ("p - 1", bytes.fromhex("ec" + "ff" * 30 + "7f")),
    "order-8": (
        "a point of order 8",
        bytes.fromhex("e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800"),
    ),
    "other-order-8": (
        "the other point of order 8",
        bytes.fromhex("5f9c95bca3508c24b1d0b1559c83ef5b04445cc4581c8e86d8224eddd09f1157"),
    ),
    "p": ("p, which is 0", bytes.fromhex("ed" + "ff" * 30 + "7f")),
    "p-plus-one": ("p + 1, which is 1", bytes.fromhex("ee" + "ff" * 30 + "7f")),
}

# These have low order only for a program that does not clear bit 255.
HIGH_BIT = tuple(
    map(
        bytes.fromhex,
        (
            "da" + "ff" * 31,
            "db" + "ff" * 31,
            "d9" + "ff" * 31,
            "cdeb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b880",
            "4c9c95bca3508c24b1d0b1559c83ef5b04445cc4581c8e86d8224eddd09f11d7",
        ),
    )
)


def with_bit_255(share: bytes) -> bytes:
    return share[:-1] + bytes([share[-1] | 0x80])
