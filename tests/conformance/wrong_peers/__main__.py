import sys

from ishido_link.cli.main import main

from . import WRONG_PEERS

WRONG_PEERS[sys.argv[1]].patch()
sys.exit(main(sys.argv[2:]))
