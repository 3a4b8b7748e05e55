"""A maze solver with a common bug, which docs/testing.md finds with `wallfall stress --like`."""

from collections import deque

rows, columns = map(int, input().split())
maze = [input() for _ in range(rows)]
count = [[0] * columns for _ in range(rows)]
count[0][0] = 1
queue = deque([(0, 0)])
while queue:
    r, c = queue.popleft()
    for nr, nc in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
        if 0 < nr < rows and 0 <= nc < columns and maze[nr][nc] == "1" and not count[nr][nc]:
            count[nr][nc] = count[r][c] + 1
            queue.append((nr, nc))
print(count[-1][-1] or -1)
