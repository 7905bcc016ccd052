from pathlib import Path

import pytest

from .games import BOT, CODE, finish, invitations, open_table
from .networks import HOST_IP

pytestmark = pytest.mark.namespaces

# Prints each multicast DNS packet on the LAN.
LISTENER = """
import json, socket
ear = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
ear.bind(("", 5353))
membership = socket.inet_aton("224.0.0.251") + socket.inet_aton("192.168.1.40")
ear.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)
print(json.dumps({"event": "ready"}), flush=True)
while True:
    print(json.dumps({"event": "packet", "text": ear.recv(9000).decode("latin-1")}), flush=True)
"""


def watch(computer):
    return computer.python(str(Path(__file__).with_name("watch_lan.py")))


def test_the_code_alone_finds_the_table_and_never_crosses_the_lan(lan):
    listener = lan.add("neighbour", "192.168.1.40").python("-c", LISTENER)
    listener.expect("ready")
    for computer in (lan.host, lan.guest):  # both have Docker's address, and it leads nowhere
        computer.plug_into(
            lan.lab.switch(f"docker-{computer.folder.name}"), "172.17.0.1/16", interface="docker0"
        )
    host, _ = open_table(lan.host, *BOT, "--name", "Ada")
    finish(host, lan.guest.ishido("join", CODE, *BOT))
    listener.expect("packet", where=lambda packet: "name=Ada" in packet["text"])
    heard = "".join(packet["text"] for packet in listener.seen("packet"))
    assert not any(secret in heard for secret in (*CODE.split("-"), "namespaces"))
    assert "\xc0\xa8\x01\x14" in heard and "\xac\x11\x00\x01" not in heard  # its own address, not Docker's


def test_two_programs_on_one_computer_find_each_other(lan):
    host, _ = open_table(lan.host, *BOT, "--port", "0")
    finish(host, lan.host.ishido("join", CODE, *BOT))


def test_several_tables_are_listed_for_the_guest_to_choose(lan):
    open_table(lan.host, "--name", "Ada")
    open_table(lan.add("other", "192.168.1.21"), "--name", "Lin")
    watch(lan.guest).expect("tables", where=lambda event: len(event["tables"]) == 2)
    guest = lan.guest.ishido("join", CODE, *BOT)
    assert "Ada at 192.168.1.20:7272, Lin at 192.168.1.21:7272" in guest.expect("error", fatal=True)["text"]
    assert guest.exit_status() == 1


def test_the_live_list_follows_a_table_from_opening_to_closing(lan):
    watcher = watch(lan.guest)
    host, _ = open_table(lan.host, "--name", "Ada", "--timer", "600")
    table = ["Ada", f"{HOST_IP}:7272", "advanced / ishido, 600 s a turn, open deal", True]
    watcher.expect("tables", tables=[[*table, False]])
    lan.guest.ishido("join", f"{CODE}@{HOST_IP}")
    watcher.expect("tables", tables=[[*table, True]])
    host.stop()
    watcher.expect("tables", tables=[])


def test_a_killed_host_leaves_the_list(lan):
    watcher = watch(lan.guest)
    host, _ = open_table(lan.host)
    watcher.expect("tables", where=lambda event: event["tables"])
    host.kill()
    watcher.expect("tables", tables=[])


def test_a_table_that_a_cut_took_off_the_list_comes_back(lan):
    watcher = watch(lan.guest)
    open_table(lan.host)
    watcher.expect("tables", where=lambda event: event["tables"])
    lan.host.nft("table inet cut { chain in { type filter hook input priority 0; udp dport 5353 drop; }; }\n")
    watcher.expect("tables", tables=[])
    lan.host.nft("delete table inet cut\n")
    watcher.expect("tables", where=lambda event: event["tables"])


def test_where_multicast_is_blocked_the_causes_are_named_and_the_address_works(lan):
    lan.host.nft(
        "table inet wall { chain out { type filter hook output priority 0; udp dport 5353 drop; }; }\n"
    )
    host, reachable = open_table(lan.host, *BOT)
    text = lan.guest.ishido("join", CODE, *BOT).expect("error", fatal=True)["text"]
    assert "firewall" in text and "guest Wi-Fi" in text
    finish(host, lan.guest.ishido("join", invitations(reachable)["LAN (eth0)"], *BOT))


def test_addresses_are_labelled_and_ordered(lab):
    switch, computer = lab.switch(), lab.computer("host")
    computer.plug_into(switch, "172.17.0.1/16", interface="docker0")
    computer.plug_into(switch, "10.8.0.2/24", interface="wg0")
    computer.plug_into(switch, "10.1.0.2/24", interface="eth1")
    computer.plug_into(switch, "10.2.0.2/24", interface="eth2").ip("link set eth2 down")
    computer.plug_into(switch, f"{HOST_IP}/24", "2001:db8:1::20/64", interface="wlan0", gateway="192.168.1.1")
    _, reachable = open_table(computer)
    assert list(invitations(reachable).items()) == [
        ("LAN (wlan0)", f"{CODE}@{HOST_IP}:7272"),
        ("LAN (eth1)", f"{CODE}@10.1.0.2:7272"),
        ("IPv6 (wlan0)", f"{CODE}@[2001:db8:1::20]:7272"),
        ("VPN (wg0)", f"{CODE}@10.8.0.2:7272"),
        ("Containers and VMs (docker0)", f"{CODE}@172.17.0.1:7272"),
    ]


def test_a_lan_with_only_ipv6(lab):
    switch = lab.switch()
    host, _ = open_table(lab.computer("host").plug_into(switch, "fd00::20/64"), *BOT)
    finish(host, lab.computer("guest").plug_into(switch, "fd00::30/64").ishido("join", CODE, *BOT))


def test_doctor_finds_the_table_and_leaves_its_seat_free(lan):
    host, _ = open_table(lan.host, *BOT)
    doctor = lan.guest.ishido("doctor", CODE)
    assert "192.168.1.30, LAN (eth0)" in doctor.expect("check", check="address")["text"]
    assert f"{HOST_IP}:7272 answered" in doctor.expect("check", check="table", status="ok")["text"]
    assert doctor.exit_status() == 0
    finish(host, lan.guest.ishido("join", f"{CODE}@{HOST_IP}", *BOT))


def test_doctor_alone_and_a_loopback_host_send_nothing(lan):
    lan.host.nft(
        "table inet watch { chain out { type filter hook output priority 0; "
        'oifname "eth0" meta l4proto { tcp, udp } counter; }; }\n'
    )
    assert lan.host.ishido("doctor").exit_status() == 0
    host, _ = open_table(lan.host, *BOT, "--bind", "127.0.0.1", "--upnp")
    finish(host, lan.host.ishido("join", f"{CODE}@127.0.0.1", *BOT))
    assert "counter packets 0 " in lan.host.run("nft", "list", "table", "inet", "watch")
