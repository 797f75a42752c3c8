"""A TCP relay that can go silent without closing, as a lost route or a full NAT table does."""

import socket
import threading
from contextlib import suppress

from tests.support.servers.process import free_port


class FreezingProxy:
    def __init__(self, target_port):
        self.port, self._target = free_port(), ("127.0.0.1", target_port)
        self._listener = socket.create_server(("127.0.0.1", self.port))
        self._sockets, self._dead = [], set()
        self._frozen = False
        threading.Thread(target=self._accept, daemon=True).start()

    def freeze(self):
        self._frozen = True
        self._dead.update(self._sockets)

    def thaw(self):
        """New connections work again. The frozen ones stay half open for good."""
        self._frozen = False

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                self._sockets.append(client)
                if self._frozen:
                    continue
                try:
                    server = socket.create_connection(self._target)
                except ConnectionError:
                    client.close()
                    continue
                self._sockets.append(server)
                for pair in ((client, server), (server, client)):
                    threading.Thread(target=self._relay, args=pair, daemon=True).start()

    def _relay(self, source, sink):
        with suppress(OSError):
            while (data := source.recv(65536)) and source not in self._dead:
                sink.sendall(data)
            if source not in self._dead:
                sink.shutdown(socket.SHUT_WR)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for each in (self._listener, *self._sockets):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()
