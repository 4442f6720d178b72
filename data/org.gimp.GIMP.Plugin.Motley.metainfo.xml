<?xml version="1.0" encoding="UTF-8"?>
<component type="addon">
  <id>org.gimp.GIMP.Plugin.Motley</id>
  <extends>org.gimp.GIMP</extends>
  <name>Motley</name>
  <summary>Repaint a layer with pieces of another picture</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later AND Apache-2.0</project_license>
  <description>
    <p>
      Motley repaints a layer in the style of any picture, and gives a different painting for every seed. Reroll until
      you like one, lock its best parts, and keep the results as layers. It runs offline, on an ordinary processor.
    </p>
  </description>
  <keywords>
    <keyword>style transfer</keyword>
    <keyword>painting</keyword>
  </keywords>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.1.0" date="2026-12-31"/>
  </releases>
</component>
