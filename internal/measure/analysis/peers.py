"""The peers of the analysis: reads a JSON list of PNG files, prints milliseconds a photo."""

import base64
import json
import sys
import time
import warnings
from collections.abc import Callable

import cv2
import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.mixture import GaussianMixture

BINOMIAL = np.array([1, 8, 28, 56, 70, 56, 28, 8, 1], np.float32) / 256
DEFAULT_EM_STEPS = 100  # scikit-learn's limit; it stops sooner once it has converged
SHORT_EM_STEPS = 8  # Blobworld's limit
LEAST_CONTRAST = 0.002
LEAST_SHARE = 0.01


def color_table() -> NDArray:
    """13 channels over 20 x 10 x 10 HSV cells: nine hues, brown, white, grey and black."""
    hue, saturation, value = np.indices((20, 10, 10))
    table = np.digitize((hue + 1) % 20, [2, 3, 5, 9, 11, 13, 15, 18])
    table[(table == 1) & (value < 6)] = 9
    table[saturation < 2] = np.where(value > 7, 10, 11)[saturation < 2]
    table[value < 2] = 12
    return table


COLOR_TABLE = color_table()


def cone(angle: NDArray, radius: NDArray, height: NDArray) -> NDArray:
    return np.dstack([*cv2.polarToCart(radius * height, angle), height])


def texture(value: NDArray) -> tuple[NDArray, NDArray]:
    """Section 3.2: the texture cone, and each pixel's 1D channel from 1 to 4, or 0."""
    dx, dy = np.diff(value, axis=1, append=value[:, -1:]), np.diff(value, axis=0, append=value[-1:])
    xx, xy, yy = (cv2.sepFilter2D(p, -1, BINOMIAL, BINOMIAL) for p in (dx * dx, dx * dy, dy * dy))
    contrast = xx + yy
    spread, angle = cv2.cartToPolar(xx - yy, 2 * xy)
    anisotropy = 2 * spread / (contrast + spread + 1e-9)
    direction = np.rint(angle * (2 / np.pi)).astype(np.uint8) % 4 + 1
    return cone(angle, anisotropy, contrast), direction * ((contrast > LEAST_CONTRAST) & (anisotropy > 0.8))


def support_maps(colors: NDArray, channels: NDArray, steps: int) -> list[NDArray]:
    """Section 4: EM, started from the channels that cover 90% of the photo."""
    points, labels = colors.reshape(-1, 3), channels.ravel()
    shares = np.bincount(labels) / labels.size
    order = np.argsort(-shares)
    kept = order[: np.searchsorted(np.cumsum(shares[order]), 0.9) + 1]
    groups = [points[labels == channel] for channel in kept]
    mixture = GaussianMixture(
        len(kept),
        max_iter=steps,
        reg_covar=1e-4,
        weights_init=shares[kept] / shares[kept].sum(),
        means_init=[group.mean(0) for group in groups],
        precisions_init=[np.linalg.inv(np.cov(group.T) + 1e-4 * np.eye(3)) for group in groups],
    )
    best = mixture.fit_predict(points).reshape(channels.shape)
    return [best == k for k in range(len(kept))]


def first_paper(bgr: NDArray, steps: int) -> list[tuple[object, ...]]:
    """Sections 3 to 4.1: each blob's colour, texture, centroid and scatter."""
    hue, saturation, value = cv2.split(cv2.cvtColor(bgr.astype(np.float32) / 255, cv2.COLOR_BGR2HSV))
    colors = cone(np.radians(hue), saturation, value)
    channels = COLOR_TABLE[(hue / 18).astype(int) % 20, (saturation * 9.99).astype(int), (value * 9.99).astype(int)]
    textures, directions = texture(value)
    blobs: list[tuple[object, ...]] = []
    for support in support_maps(colors, channels, steps) + [directions == k for k in range(1, 5)]:
        _, labels, stats, centroids = cv2.connectedComponentsWithStats(support.view(np.uint8))
        for label in np.flatnonzero(stats[1:, cv2.CC_STAT_AREA] >= LEAST_SHARE * labels.size) + 1:
            mask = (labels == label).view(np.uint8)
            blobs.append((cv2.mean(colors, mask), cv2.mean(textures, mask), centroids[label], cv2.moments(mask, True)))
    return blobs


def cost(work: Callable[[NDArray], object], photos: list[NDArray]) -> float:
    work(photos[0])  # loads what it needs
    start = time.process_time()
    for photo in photos:
        work(photo)
    return (time.process_time() - start) * 1000 / len(photos)


def main() -> None:
    cv2.setNumThreads(1)
    warnings.simplefilter("ignore", ConvergenceWarning)
    files = [np.frombuffer(base64.b64decode(file), np.uint8) for file in json.load(sys.stdin)]
    photos = [cv2.imdecode(file, cv2.IMREAD_COLOR) for file in files]
    graph = cv2.ximgproc.segmentation.createGraphSegmentation()
    costs = {
        "graph": cost(graph.processImage, photos),
        "paper": cost(lambda photo: first_paper(photo, DEFAULT_EM_STEPS), photos),
        "short": cost(lambda photo: first_paper(photo, SHORT_EM_STEPS), photos),
    }
    json.dump(costs, sys.stdout)


if __name__ == "__main__":
    main()
