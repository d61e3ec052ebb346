/** Runs before a Python generator. random_choices.ts says what it is for, and what it reads. */
export const PYTHON_PRELUDE = `def set_up():
    import os
    if "STACKGRID_SEEDS" not in os.environ: return
    import atexit, random, types
    replaces, our_seed, *fixed_seeds = map(int, os.environ["STACKGRID_SEEDS"].split())
    Random, seeds, keys_of_states = random.Random, {}, {}
    real = types.SimpleNamespace(**{name: getattr(Random, name) for name in
        ("seed", "random", "getrandbits", "_randbelow", "getstate", "setstate")})

    def seed(engine, a=None, version=2):
        is_fixed = type(a) is int and a in fixed_seeds
        number = seeds.setdefault(object() if a is None else repr(a), len(seeds))
        engine._key = None if is_fixed else number
        real.seed(engine, (our_seed << 32) + number if replaces and not is_fixed else a, version)
    hooks = {"seed": seed}

    path = os.environ.get("STACKGRID_CHOICES")
    if path:
        with open(path) as file: most, *given = [int(word, 16) for word in file.read().split()]
        taken, real_exit = {}, os._exit
        def choose(engine, count, drawn):
            key = getattr(engine, "_key", None)
            if key is None or count < 1: return drawn
            key = engine._key = hash((key, count))
            if key not in taken:
                if len(taken) >= most:
                    if given: real_exit(3)
                    engine._key = None
                    return drawn
                taken[key] = given[len(taken)] % count if len(taken) < len(given) else drawn
            return taken[key]
        def below(engine, count):
            # The real method asks its engine for bits, and those are no choices of their own.
            plain = types.SimpleNamespace(getrandbits=lambda bits: real.getrandbits(engine, bits))
            return choose(engine, count, real._randbelow(plain, count))
        def fraction(engine):
            # A generator may take the logarithm of this, or round it up, so it is never exactly 0.
            return max(1, choose(engine, 1 << 53, int(real.random(engine) * (1 << 53)))) / (1 << 53)
        def getstate(engine):
            state = real.getstate(engine)
            keys_of_states[state] = getattr(engine, "_key", None)
            return state
        def setstate(engine, state):
            real.setstate(engine, state)
            engine._key = keys_of_states.get(state)
        def save():
            with open(path + ".taken", "w") as file: file.write(" ".join("%x" % each for each in taken.values()))
        atexit.register(save)
        os._exit = lambda code: (save(), real_exit(code))
        hooks.update(_randbelow=below, random=fraction, getstate=getstate, setstate=setstate,
            getrandbits=lambda engine, bits: choose(engine, 1 << bits, real.getrandbits(engine, bits)))

    for name, hook in hooks.items():
        setattr(Random, name, hook)
        if name in random.__all__: setattr(random, name, getattr(random._inst, name))
    if replaces: random.SystemRandom = Random
    random.seed()`;
