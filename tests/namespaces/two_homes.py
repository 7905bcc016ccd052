"""Two homes, each behind a symmetric NAT that lets nothing in unasked, and a relay between them."""

import re
import subprocess
import sys
from pathlib import Path

from tests.transit import TransitServer

RELAY_IP = "203.0.113.100"
RELAY = f"{RELAY_IP}:4001"

_ROUTER_RULES = """
table inet filter {
    chain input { type filter hook input priority 0; iifname "wan" drop; }
    chain forward {
        type filter hook forward priority 0; policy drop
        ct state established,related accept
        iifname "eth0" accept
        ct status dnat accept
    }
    chain prerouting { type nat hook prerouting priority -100; }
    chain postrouting { type nat hook postrouting priority 100; oifname "wan" masquerade random; }
}
"""
_CUT = "table inet cut { chain forward { type filter hook forward priority -10; %s drop; }; }\n"


class Home:
    def __init__(self, lab, outside, name, number):
        """Its network is 192.168.NUMBER.0, and its router is 203.0.113.NUMBER from outside."""
        self.number, self.outside_ip, self.ip = number, f"203.0.113.{number}", f"192.168.{number}.20"
        self._gateway = f"192.168.{number}.1"
        self.switch = lab.switch(f"{name}-lan")
        self.router = lab.computer(f"{name}-router").plug_into(self.switch, f"{self._gateway}/24")
        self.router.plug_into(outside, f"{self.outside_ip}/24", interface="wan")
        self.router.forward_packets()
        self.router.nft(_ROUTER_RULES)
        self.computer = lab.computer(name).plug_into(self.switch, f"{self.ip}/24", gateway=self._gateway)
        self.computer.relay = RELAY

    def change_outside_address(self):
        """As when the provider hands out another: every connection dies, and neither end is told."""
        self.router.ip(f"address delete {self.outside_ip}/24 dev wan")
        self.outside_ip = f"203.0.113.{int(self.outside_ip.rpartition('.')[2]) + 1}"
        self.router.ip(f"address add {self.outside_ip}/24 dev wan")

    def change_own_address(self):
        """As when a laptop moves to another Wi-Fi."""
        self.computer.ip(f"address delete {self.ip}/24 dev eth0")
        self.ip = f"192.168.{self.number}.{int(self.ip.rpartition('.')[2]) + 1}"
        self.computer.ip(f"address add {self.ip}/24 dev eth0")
        self.computer.ip(f"route add default via {self._gateway}")

    def forward_port(self, port):
        self.router.nft(
            f'add rule inet filter prerouting iifname "wan" tcp dport {port} dnat ip to {self.ip}\n'
        )

    def cut(self, only=""):
        self.router.nft(_CUT % only)

    def mend(self):
        self.router.nft("delete table inet cut\n")


class TwoHomes:
    def __init__(self, lab, one_way_s=0.0):
        """`one_way_s` delays each packet to the relay, and each from it."""
        outside = lab.switch("outside")
        self.host, self.guest = Home(lab, outside, "host", 10), Home(lab, outside, "guest", 50)
        self.server = lab.computer("relay")
        if one_way_s:
            self._plug_in_far_away(outside, one_way_s)
        else:
            self.server.plug_into(outside, f"{RELAY_IP}/24")
        self.relay = TransitServer(RELAY_IP, 4001, prefix=("ip", "netns", "exec", self.server.namespace))

    def _plug_in_far_away(self, outside, one_way_s):
        server = self.server.plug_into(outside)
        script = Path(__file__).with_name("delay.py")
        line = server.start(sys.executable, script, "near", "far", str(one_way_s), stdout=subprocess.PIPE)
        with line.stdout:
            assert line.stdout.readline() == b"ready\n"
        server.ip("link add name wire type bridge")
        for interface in ("eth0", "near"):
            server.ip(f"link set {interface} master wire up")
        server.ip(f"address add {RELAY_IP}/24 dev far")
        # Or the bridge would answer for the far end, with no delay.
        server.run("sh", "-c", "echo 1 >/proc/sys/net/ipv4/conf/all/arp_ignore")
        for interface in ("wire", "far"):
            server.ip(f"link set dev {interface} up")

    def count_connections(self):
        """From now on, by the home that they come from."""
        opening = "tcp dport 4001 tcp flags syn counter"
        rules = "".join(f"ip saddr {home.outside_ip} {opening}; " for home in (self.host, self.guest))
        self.server.nft(
            f"table inet count {{ chain input {{ type filter hook input priority 0; {rules} }}; }}\n"
        )

    def connections(self):
        listed = self.server.run("nft", "list", "table", "inet", "count")
        return [int(count) for count in re.findall(r"packets (\d+)", listed)]

    def close(self):
        self.relay.close()
