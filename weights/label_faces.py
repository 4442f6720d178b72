"""Marks the people in photographs, for train_probes.py. The labels are MediaPipe's, so they are model-labelled.

usage: label_faces.py PHOTOS OUT     needs: pip install mediapipe==0.10.14

For each photograph with a face it writes OUT/NAME.png: red is skin and green the face. Blue is eyes, brows, nostrils
and lips inside the face, and hair outside it. Alpha is 0 where skin is in doubt.
"""

import sys
from pathlib import Path

import cv2
import mediapipe
import numpy as np
from PIL import Image

SOLUTIONS = mediapipe.solutions
MESH = SOLUTIONS.face_mesh
FEATURES = [
    {point for edge in edges for point in edge}
    for edges in (
        MESH.FACEMESH_LEFT_EYE,
        MESH.FACEMESH_RIGHT_EYE,
        MESH.FACEMESH_LEFT_EYEBROW,
        MESH.FACEMESH_RIGHT_EYEBROW,
        MESH.FACEMESH_LIPS,
    )
] + [{2, 4, 64, 98, 294, 327}]
BROW, CHIN, TEMPLES, EARS, JAW = 10, 152, [103, 332], [234, 93, 323, 454], [172, 397]
FAR, NEAR = (SOLUTIONS.face_detection.FaceDetection(sure, model) for sure, model in ((0.5, 1), (0.7, 0)))
LANDMARKS = MESH.FaceMesh(static_image_mode=True)
PEOPLE = SOLUTIONS.selfie_segmentation.SelfieSegmentation(model_selection=0)


def hull(points: np.ndarray, shape: tuple[int, ...], margin: int = 0) -> np.ndarray:
    mask, outline = np.zeros(shape, np.uint8), cv2.convexHull(points.round().astype(np.int32))
    cv2.fillConvexPoly(mask, outline, 1)
    cv2.polylines(mask, [outline], True, 1, 1 + 2 * margin)
    return mask > 0


def colour_distance(rgb: np.ndarray, sample: np.ndarray) -> np.ndarray:
    """From the sample's usual colour, in its own deviations."""
    logs = np.log(cv2.GaussianBlur(rgb, (0, 0), 1.5) + 12.0)
    colours = np.dstack([0.25 * logs[..., 1], logs[..., 0] - logs[..., 1], logs[..., 2] - logs[..., 1]])
    gaps = colours - np.median(colours[sample], 0)
    return np.linalg.norm(gaps / (1.5 * np.median(np.abs(gaps[sample]), 0) + 0.012), axis=2)


def label(picture: Image.Image) -> np.ndarray:
    rgb = np.array(picture)
    shape = rgb.shape[:2]
    skin, faces, features, hair, doubt = np.zeros((5, *shape), bool)
    people = PEOPLE.process(rgb).segmentation_mask > 0.5
    for found in FAR.process(rgb).detections or NEAR.process(rgb).detections or []:
        box = found.location_data.relative_bounding_box
        reach = 1.1 * box.width * picture.width
        corner = np.array([box.xmin + box.width / 2, box.ymin + box.height / 2]) * picture.size - reach
        meshes = LANDMARKS.process(np.array(picture.crop((*corner, *(corner + 2 * reach))).resize((256, 256))))
        if not meshes.multi_face_landmarks:
            continue
        points = corner + 2 * reach * np.array([(p.x, p.y) for p in meshes.multi_face_landmarks[0].landmark])
        face = hull(points, shape)
        own = np.any([hull(points[list(each)], shape, round(reach / 50)) for each in FEATURES], 0)
        distance = colour_distance(rgb, face & ~own)
        # Hair may have the colour of skin, so near a head only the forehead and the neck go by their colour.
        down = points[CHIN] - points[BROW]
        forehead = hull(np.vstack([points, points[[BROW, *TEMPLES]] - 0.2 * down]), shape)
        neck = hull(np.vstack([points[JAW], points[JAW] + 1.2 * down]), shape)
        head = hull(np.vstack([points - 0.4 * down, points + 0.2 * down]), shape, round(0.3 * reach))
        depths = np.arange(shape[0])[:, None] - points[CHIN, 1]
        body = people & (depths > -down[1]) & (~head | (depths > 0.15 * down[1]))
        ears = hull(points[EARS], shape, round(reach / 7))
        crown = hull(np.vstack([points - 0.7 * down, points]), shape, round(0.5 * reach))
        hair |= people & crown & (depths < -0.15 * down[1])
        skin |= face | (distance < 3.5) & (forehead | neck | ears & people) | (distance < 2.2) & body
        doubt |= (distance < 4.5) & (forehead | neck | hull(points, shape, round(reach / 12)))
        doubt |= (distance < 4) & body
        faces |= face
        features |= own
    return 255 * np.dstack([skin, faces, features | hair & ~skin, skin | ~doubt]).astype(np.uint8)


def main(photos: str, out: str) -> None:
    Path(out).mkdir(exist_ok=True)
    for path in sorted(Path(photos).iterdir()):
        labels = label(Image.open(path).convert("RGB"))
        if labels[..., 1].any():
            Image.fromarray(labels).save(Path(out, path.stem + ".png"))


if __name__ == "__main__":
    main(*sys.argv[1:])
