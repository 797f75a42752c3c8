import random

from kube_blindspot.cluster import tracking


def by_digit(number):
    return list(str(number))


def test_an_index_follows_every_change_as_its_buckets_grow_and_shrink(monkeypatch):
    monkeypatch.setattr(tracking, "_FEW_KEYS", 4)
    chance, tracked, plain = random.Random(5), tracking.TrackedMap(tracking.Tracker()), {}
    for step in range(600):
        key, grows = chance.randrange(30), chance.random() < (0.9, 0.1)[step // 150 % 2]
        plain[key] = chance.randrange(1, 45) if grows else None
        tracked.put(key, plain[key])
        numbers = sorted(filter(None, plain.values()))
        assert sorted(tracked.distinct(by_digit)) == sorted(set("".join(map(str, numbers))))
        for digit in "123":
            assert sorted(tracked.where(by_digit, digit)) == [n for n in numbers if digit in str(n)]
