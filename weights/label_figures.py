"""Marks the figures in photographs, for train_probes.py. The masks are SAM's and MediaPipe's, so model-labelled.

usage: label_figures.py PHOTOS OUT     needs: pip install transformers mediapipe==0.10.14

figures.json (model-labelled too) has boxes round each photograph's figures, faces, other skin and hair. A box is left,
top, right and bottom in percent, and then any points that lie on the thing. OUT/NAME.npz gets the masks, stretched to
a square.
"""

import json
import sys
from pathlib import Path

import cv2
import mediapipe
import numpy as np
import torch
import torch.nn.functional as F
from PIL import Image
from torch import Tensor
from transformers import SamModel

from pictures import as_tensor
from teacher import MEAN, SD

SIDE = 512  # SAM takes four photographs of this size at once
MESH = mediapipe.solutions.face_mesh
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
LANDMARKS = MESH.FaceMesh(static_image_mode=True, min_detection_confidence=0.3)
SAM = SamModel.from_pretrained("facebook/sam-vit-base").eval()
Boxes = dict[str, list[list[int]]]


def embed(photos: list[Image.Image]) -> Tensor:
    sheet = Image.new("RGB", (2 * SIDE, 2 * SIDE))
    for index, photo in enumerate(photos):
        sheet.paste(photo.resize((SIDE, SIDE)), (index % 2 * SIDE, index // 2 * SIDE))
    return SAM.get_image_embeddings((as_tensor(sheet)[None] - MEAN) / SD)


def segment(embedding: Tensor, index: int, box: list[int]) -> np.ndarray:
    """The thing in a box of the sheet's photograph of that index."""
    left, top = index % 2 * SIDE, index // 2 * SIDE
    points = torch.tensor(box).view(1, 1, -1, 2) * SIDE / 100 + torch.tensor([left, top])
    logits = SAM(
        image_embeddings=embedding,
        input_boxes=points[:, :, :2].flatten(2),
        input_points=points[:, :, 2:] if len(box) > 4 else None,
        multimask_output=False,
    ).pred_masks[0]
    mask = F.interpolate(logits, 2 * SIDE, mode="bilinear")[0, 0, top : top + SIDE, left : left + SIDE] > 0
    across = (np.arange(SIDE) + 0.5) * 100 / SIDE
    down = across[:, None]
    return mask.numpy() & (across > box[0] - 2) & (down > box[1] - 2) & (across < box[2] + 2) & (down < box[3] + 2)


def filled(mask: np.ndarray) -> np.ndarray:
    """SAM leaves specks open, and the food on a plate."""
    closed = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((9, 9), np.uint8))
    outlines = cv2.findContours(closed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return cv2.drawContours(closed, outlines, -1, 1, cv2.FILLED) > 0


def hull(points: np.ndarray, margin: int = 0) -> np.ndarray:
    mask, outline = np.zeros((SIDE, SIDE), np.uint8), cv2.convexHull(points.round().astype(np.int32))
    cv2.fillConvexPoly(mask, outline, 1)
    cv2.polylines(mask, [outline], True, 1, 1 + 2 * margin)
    return mask > 0


def find_features(photo: Image.Image, box: list[int]) -> np.ndarray | None:
    """Eyes, brows, nostrils and lips. None if MediaPipe sees no face in the box."""
    corners = np.reshape(box[:4], (2, 2)) * photo.size / 100
    reach = (corners[1] - corners[0]).max()
    corner = corners.mean(0) - reach
    meshes = LANDMARKS.process(np.array(photo.crop((*corner, *(corner + 2 * reach))).resize((256, 256))))
    if not meshes.multi_face_landmarks:
        return None
    points = corner + 2 * reach * np.array([(p.x, p.y) for p in meshes.multi_face_landmarks[0].landmark])
    margin = round(reach / 50 * SIDE / max(photo.size))
    return np.any([hull(points[list(each)] * SIDE / photo.size, margin) for each in FEATURES], 0)


def label(photo: Image.Image, embedding: Tensor, index: int, boxes: Boxes) -> dict[str, np.ndarray]:
    """`unread` is the faces whose features are not known."""
    masks = {name: np.zeros((SIDE, SIDE), bool) for name in ("figure", "face", "skin", "hair", "features", "unread")}
    for name in ("figure", "face", "skin", "hair"):
        for box in boxes.get(name, []):
            mask = segment(embedding, index, box)
            if name in ("figure", "face"):
                mask = filled(mask)
            masks[name] |= mask
            if name == "face":
                features = find_features(photo, box)
                masks["unread" if features is None else "features"] |= mask if features is None else features
    masks["face"] = masks["face"] & ~masks["hair"]
    masks["features"] &= filled(masks["face"] | masks["skin"]) & ~masks["hair"]
    masks["face"] |= masks["features"]
    masks["skin"] = masks["skin"] & ~masks["hair"] | masks["face"]
    masks["hair"] &= ~masks["skin"]
    masks["figure"] |= masks["skin"] | masks["hair"]
    return masks


@torch.no_grad()
def main(folder: str, out: str) -> None:
    Path(out).mkdir(exist_ok=True)
    figures = json.loads(Path(__file__).with_name("figures.json").read_text())
    names = [name for name, boxes in figures.items() if "figure" in boxes]
    for first in range(0, len(names), 4):
        photos = [Image.open(Path(folder, name + ".jpg")).convert("RGB") for name in names[first : first + 4]]
        embedding = embed(photos)
        for index, photo in enumerate(photos):
            name = names[first + index]
            np.savez_compressed(Path(out, name), allow_pickle=False, **label(photo, embedding, index, figures[name]))


if __name__ == "__main__":
    main(*sys.argv[1:])
