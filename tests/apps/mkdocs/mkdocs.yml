site_name: Staff handbook
theme:
  name: material
  font: false
