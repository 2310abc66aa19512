"""Labels Connect Four positions for a network to learn from, with a test set that is truly unseen."""

import numpy as np

import loshu

solver = loshu.Solver("connect4")
boards = solver.positions(1000, min_ply=20, symmetry="board", seed=1)
train, test = solver.dataset(boards).split(test=0.2)
train = train.augmented(solver.symmetries())

for name, data in {"train": train, "test": test}.items():
    np.savez_compressed(f"{name}.npz", boards=data.boards, values=data.values, policy=data.policy)
    print(
        f"{name}.npz: {len(data)} positions, of which the player to move wins {np.mean(data.values == 1):.0%}"
    )
print("Classes in both:", len(np.intersect1d(train.classes, test.classes)))
