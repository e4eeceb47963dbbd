"""Passes one connection on to a host, and records it: python relay.py HOST_PORT FOLDER

It prints the loopback port on which it listens. When the guest hangs up it writes FOLDER/from-guest and
FOLDER/from-host, and ends. It is a program of its own so that it can run inside a namespace.
"""

import select
import socket
import sys
from contextlib import suppress
from pathlib import Path


def relay(guest: socket.socket, host: socket.socket) -> tuple[bytes, bytes]:
    """Return all that the guest sent, and all that the host sent."""
    sent = {guest: b"", host: b""}
    other_side = {guest: host, host: guest}
    still_open = [guest, host]
    while guest in still_open:
        readable, _, _ = select.select(still_open, [], [])
        for side in readable:
            data = b""
            with suppress(ConnectionError):
                data = side.recv(65536)
            sent[side] += data
            with suppress(OSError):
                if data:
                    other_side[side].sendall(data)
                else:
                    still_open.remove(side)
                    other_side[side].shutdown(socket.SHUT_WR)
    return sent[guest], sent[host]


def main(host_port: int, folder: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        print(listener.getsockname()[1], flush=True)
        guest, _ = listener.accept()
    with guest, socket.create_connection(("127.0.0.1", host_port)) as host:
        from_guest, from_host = relay(guest, host)
    (folder / "from-guest").write_bytes(from_guest)
    (folder / "from-host").write_bytes(from_host)


if __name__ == "__main__":
    main(int(sys.argv[1]), Path(sys.argv[2]))
