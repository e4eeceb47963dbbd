"""Linux network namespaces with no link to anything else, in which a table can listen and search freely.

No namespace has a name. Each is held by a process that ends with its input, so none outlives the check,
however that ends. Every adapter is made inside one, so the machine's own network is never touched.
"""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache

PATH = os.pathsep.join([os.environ.get("PATH", os.defpath), "/usr/sbin", "/sbin"])
GATEWAY = "192.168.1.1"


def _is_root() -> bool:
    return os.geteuid() == 0


class Machine:
    """A namespace, which lasts as long as `stack`. A command that begins with `within` runs there."""

    def __init__(self, stack: ExitStack, parent: "Machine | None" = None) -> None:
        if parent:
            unshare = [*parent.within, "unshare"]
        else:
            unshare = ["unshare"] if _is_root() else ["unshare", "--map-root-user"]
        holder = subprocess.Popen(
            [*unshare, "--net", "sh", "-c", "echo ready; exec cat"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        stack.enter_context(holder)
        stack.callback(holder.kill)
        first_line = holder.stdout.readline().strip()
        if first_line != "ready":
            raise OSError(first_line or "unshare ended without a word")
        if os.path.samefile(f"/proc/{holder.pid}/ns/net", "/proc/self/ns/net"):
            raise OSError("unshare made no new namespace")
        self.pid = holder.pid
        as_user = [] if _is_root() else ["--user", "--preserve-credentials"]
        self.within = ["nsenter", "--target", str(self.pid), *as_user, "--net"]
        self.ip("link set lo up")

    def ip(self, *commands: str) -> None:
        """Give these commands to the `ip` program inside the namespace."""
        finished = subprocess.run(
            [*self.within, "ip", "-batch", "-"],
            input="\n".join(commands),
            capture_output=True,
            text=True,
            env=os.environ | {"PATH": PATH},
        )
        if finished.returncode:
            raise OSError(" ".join(finished.stderr.split()))


class Network:
    """Machines on one switch, 192.168.1.0/24, whose gateway leads nowhere further."""

    def __init__(self, stack: ExitStack) -> None:
        self.stack = stack
        self.switch = Machine(stack)
        self.switch.ip(
            "link add name lan type bridge", f"address add {GATEWAY}/24 dev lan", "link set lan up"
        )

    def add_machine(self, address: str, gateway: bool = True) -> Machine:
        machine = Machine(self.stack, parent=self.switch)
        far_end = self.add_adapter(machine, "eth0", address)
        self.switch.ip(f"link set {far_end} master lan")
        if gateway:
            machine.ip(f"route add default via {GATEWAY}")
        return machine

    def add_adapter(self, machine: Machine, name: str, address: str) -> str:
        """Give a machine an adapter, and return the name of its far end, which is joined to nothing."""
        far_end = f"{name}-{machine.pid}"
        self.switch.ip(
            f"link add name {far_end} type veth peer name {name} netns {machine.pid}",
            f"link set {far_end} up",
        )
        machine.ip(f"address add {address}/24 dev {name}", f"link set {name} up")
        return far_end

    def add_vpn(self, machine: Machine, name: str, address: str) -> None:
        """Give a machine a second adapter, which takes the default route."""
        self.add_adapter(machine, name, address)
        machine.ip(f"route replace default via 10.8.0.1 dev {name}")


@cache
def why_no_namespaces() -> str:
    """Why no such network can be built here, or "" if it can."""
    if sys.platform != "linux":
        return "only Linux has network namespaces"
    try:
        with ExitStack() as stack:
            Network(stack).add_machine("192.168.1.2")
    except OSError as error:
        return f"there are no network namespaces: {error}"
    return ""


def private_loopback(stack: ExitStack) -> Sequence[str]:
    """The start of a command that runs where there is only a loopback address, if that can be had."""
    return () if why_no_namespaces() else Machine(stack).within
