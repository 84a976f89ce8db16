from engine.protocol.queue import Link


def test_packets_arrive_at_once_and_in_order():
    link = Link(lambda: 0.0)
    link.client.send(b"a")
    link.client.send(b"b")
    assert link.client.receive() == []
    assert link.server.receive() == [b"a", b"b"]
    assert link.server.receive() == []


def test_each_way_takes_half_the_latency():
    now = 0.0
    link = Link(lambda: now)
    link.latency = 0.1
    link.client.send(b"ping")
    arrivals = []
    for tick in range(1, 20):
        now += 0.01
        for packet in link.server.receive():
            link.server.send(packet)
            arrivals.append(tick)
        arrivals += [tick for _ in link.client.receive()]
    assert arrivals == [5, 10]
