"""Answer searches with FAISS's exact index, on one thread.

Standard input has messages: a letter, a 32-bit count and that many vectors of
signed bytes. "a" adds the vectors. "s" searches for each, and prints the seconds
that it took and the least squared distance.
"""

import struct
import sys
import time

import faiss
import numpy as np


def main(size: int, results: int) -> None:
    faiss.omp_set_num_threads(1)
    index = faiss.IndexFlatL2(size)
    while header := sys.stdin.buffer.read(5):
        verb, count = struct.unpack("<cI", header)
        data = np.frombuffer(sys.stdin.buffer.read(count * size), np.int8)
        vectors = data.reshape(count, size).astype(np.float32)
        if verb == b"a":
            index.add(vectors)
            continue
        start = time.perf_counter()
        distances, _ = index.search(vectors, results)
        print(time.perf_counter() - start, distances[0, 0], flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))
