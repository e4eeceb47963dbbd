"""Tables are found and played on a private network. Nothing here runs outside its namespaces."""

from checks.network.programs import NetworkCase, Program
from checks.support.json_game import always_stand
from checks.support.namespaces import Machine, Network, why_no_namespaces
from checks.support.versions import Json

ANN = "192.168.1.20"
BO = "192.168.1.30"
CY = "192.168.1.40"
PORT = 21021


class Search(NetworkCase):
    def setUp(self) -> None:
        if why_no_namespaces():
            self.skipTest(why_no_namespaces())
        super().setUp()
        self.network = Network(self.stack)

    def machines(self, *addresses: str, gateway: bool = True) -> list[Machine]:
        return [self.network.add_machine(address, gateway) for address in addresses]

    def search(self, *machines: Machine) -> list[list[Json]]:
        """What each finds, all searching at once."""
        searches = [self.start("search", "join", "--list", "--json", within=m.within) for m in machines]
        for search in searches:
            self.expect_a_clean_end(search)
        return [search.messages[0]["tables"] for search in searches]

    def places(self, tables: list[Json]) -> list[tuple[str, str, int]]:
        return sorted((table["name"], table["address"], table["port"]) for table in tables)

    def seat(self, name: str, machine: Machine, table: Json) -> Program:
        guest = self.join(name, f"{table['address']}:{table['port']}", within=machine.within)
        self.until(lambda: guest.unanswered, f"{name}'s first bet")
        return guest

    def find_and_play(self, hosts: Machine, guests: Machine, addresses: list[str], *flags: str) -> None:
        host = self.open_table(*flags, within=hosts.within)
        self.assertEqual(host.messages[0]["addresses"], addresses)
        [tables] = self.search(guests)
        self.assertEqual(self.places(tables), [("Ann", ANN, PORT)])
        self.assertEqual((tables[0]["seats"], tables[0]["kind"]), (1, "free"))
        self.play_together(host, {"Bo": self.seat("Bo", guests, tables[0])}, 3)

    def test_with_a_gateway(self) -> None:
        self.find_and_play(*self.machines(ANN, BO), [ANN])

    def test_without_a_gateway(self) -> None:
        self.find_and_play(*self.machines(ANN, BO, gateway=False), [ANN])

    def test_a_vpn_is_the_hosts_default_route(self) -> None:
        # One VPN is known only by its address, and the other only by its adapter's name.
        hosts, guests = self.machines(ANN, BO)
        self.network.add_adapter(hosts, "tun0", "192.168.0.5")
        self.network.add_vpn(hosts, "eth1", "10.8.0.5")
        self.network.add_adapter(hosts, "eth2", "192.168.0.6")
        hosts.ip("link set eth2 down")
        self.find_and_play(hosts, guests, [ANN, "10.8.0.5", "192.168.0.5"])

    def test_a_vpn_is_the_guests_default_route(self) -> None:
        hosts, guests = self.machines(ANN, BO)
        self.network.add_vpn(guests, "tun0", "10.8.0.6")
        self.find_and_play(hosts, guests, [ANN])

    def test_a_host_that_listens_on_one_address(self) -> None:
        hosts, guests = self.machines(ANN, BO)
        self.network.add_vpn(hosts, "tun0", "10.8.0.5")
        self.find_and_play(hosts, guests, [ANN], "--listen", ANN)

    def test_three_searches_at_once(self) -> None:
        hosts, one, other = self.machines(ANN, BO, CY)
        self.open_table(within=hosts.within)
        found = self.search(one, one, other)
        self.assertEqual(list(map(self.places, found)), [[("Ann", ANN, PORT)]] * 3)

    def test_two_tables_on_one_machine(self) -> None:
        hosts, guests = self.machines(ANN, BO)
        self.open_table(within=hosts.within)
        second = self.open_table(name="Zoe", within=hosts.within)
        both = [("Ann", ANN, PORT), ("Zoe", ANN, second.messages[0]["port"])]
        self.assertEqual(list(map(self.places, self.search(guests, hosts))), [both, both])

    def test_guests_come_back_after_the_hosts_address_changes(self) -> None:
        hosts, bos, cys = self.machines(ANN, BO, CY)
        host = self.open_table(within=hosts.within)
        table = {"address": ANN, "port": PORT}
        guests = {"Bo": self.seat("Bo", bos, table), "Cy": self.seat("Cy", cys, table)}
        self.play_together(host, guests, 3)
        hosts.ip(f"address del {ANN}/24 dev eth0", "address add 192.168.1.77/24 dev eth0")
        for guest in guests.values():  # These bets go to the old address.
            guest.play(always_stand)
        self.until(lambda: all(guest.events("shown") for guest in guests.values()), "the guests' return", 60)
        self.play_together(host, guests, 6)
