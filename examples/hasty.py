"""A solver with a common bug, for trying `wallfall stress -- python3 examples/hasty.py`."""

walls = {(r, c) for r in range(8) for c, cell in enumerate(input()) if cell == "#"}
moves = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 0), (0, 1)]  # Why would anyone go down?
reach = {(7, 0)}
for _second in range(8):
    reach = {(r + dr, c + dc) for r, c in reach for dr, dc in moves}
    reach = {(r, c) for r, c in reach if 0 <= r < 8 and 0 <= c < 8} - walls
    walls = {(r + 1, c) for r, c in walls}
    reach -= walls
print(1 if reach else 0)
