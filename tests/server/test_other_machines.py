"""Machines that the tests cannot run on, through stand-ins for what those machines would say."""

import errno
import socket
import subprocess
import sys
import tomllib
from unittest.mock import MagicMock

import ifaddr
import pytest
from packaging.requirements import Requirement

from doorcard.server.addresses import network_address
from tests.places import CHECKOUT

WIFI = {"Intel(R) Wi-Fi 6 AX201": "10.0.0.7/24"}
VIRTUALBOX = {"VirtualBox Host-Only Ethernet Adapter": "192.168.56.1/24"}


@pytest.mark.parametrize(
    ("adapters", "default_route", "chosen"),
    [
        (VIRTUALBOX | {"Ethernet 2": "10.0.0.1/24"} | WIFI, "10.0.0.7", "10.0.0.7"),
        ({"bridge100": "192.168.64.1/24", "en0": "172.20.10.2/28"}, "172.20.10.2", "172.20.10.2"),
        ({"Hyper-V Virtual Ethernet Adapter": "10.1.1.5/24"} | WIFI, "10.1.1.5", "10.1.1.5"),
        ({"utun4": "10.0.0.2/16", "en0": "192.168.1.9/24"}, "10.0.0.2", "192.168.1.9"),
        ({"Acme Secure": "10.0.0.2/32"} | VIRTUALBOX | WIFI, "10.0.0.2", "10.0.0.7"),
        ({"docker0": "172.17.0.1/16", "ens4": "10.128.0.2/32"}, "10.128.0.2", "10.128.0.2"),
        (VIRTUALBOX | WIFI, None, "10.0.0.7"),
        ({"lo": "127.0.0.1/8", "en0": "169.254.3.4/16"}, None, None),
    ],
    ids=["Windows", "macOS", "bridged", "VPN", "unknown VPN", "cloud", "no gateway", "offline"],
)
def test_the_room_opens_on_the_address_that_neighbours_reach(
    monkeypatch, adapters, default_route, chosen
):
    stand_in = MagicMock()
    probe = stand_in.return_value.__enter__.return_value
    probe.getsockname.return_value = (default_route, 50000)
    if default_route is None:
        probe.connect.side_effect = OSError(errno.ENETUNREACH, "Network is unreachable")
    listed = [
        ifaddr.Adapter(name, name, [ifaddr.IP(address, int(prefix), name)])
        for name, network in adapters.items()
        for address, prefix in [network.split("/")]
    ]
    monkeypatch.setattr(socket, "socket", stand_in)
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
    assert network_address() == chosen
    stand_in.assert_called_once_with(socket.AF_INET, socket.SOCK_DGRAM)
    assert {call[0] for call in probe.method_calls} <= {"connect", "getsockname"}


@pytest.mark.parametrize(
    ("system", "machine", "newest_numba", "has_uvloop"),
    [
        ("darwin", "x86_64", "0.62.1", True),
        ("darwin", "arm64", "0.68.1", True),
        ("linux", "x86_64", "0.68.1", True),
        ("win32", "AMD64", "0.68.1", False),
    ],
)
def test_each_machine_asks_only_for_what_is_built_for_it(system, machine, newest_numba, has_uvloop):
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
    environment = {"sys_platform": system, "platform_machine": machine}
    wanted = [
        each
        for each in map(Requirement, project["dependencies"])
        if each.marker is None or each.marker.evaluate(environment)
    ]

    def allows(name, version):
        return all(version in each.specifier for each in wanted if each.name == name)

    assert max(v for v in ("0.62.1", "0.63.0", "0.68.1") if allows("numba", v)) == newest_numba
    assert allows("numpy", "2.3.0"), "Numba 0.62 needs a NumPy before 2.4"
    assert any(each.name == "uvloop" for each in wanted) == has_uvloop


@pytest.mark.parametrize(
    ("machine", "minor", "is_refused"),
    [("x86_64", 14, True), ("x86_64", 13, False), ("arm64", 14, False)],
)
def test_an_intel_mac_is_told_which_python_to_use(tmp_path, machine, minor, is_refused):
    pretend = (
        "import ensurepip, platform, sys, venv; sys.platform = 'darwin'; "
        f"sys.version_info = (3, {minor}); platform.machine = lambda: '{machine}'"
    )
    python = tmp_path / "python"
    python.write_text(f'#!/bin/sh\n[ "$1" = -m ] || exec {sys.executable} -c "{pretend}; $2"\n')
    python.chmod(0o755)
    command = ["sh", CHECKOUT / "scripts" / "make-venv.sh", python]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, "PYTHON=python3.13" in done.stderr) == (is_refused, is_refused)
