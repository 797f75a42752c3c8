- id: blindspot
  name: kube-blindspot
  description: Finds manifests that Kubernetes would accept, and that would have no effect.
  language: python
  entry: blindspot check --manifests
  args: [-f, .]
  # A finding joins objects from several files, so the whole folder is read.
  pass_filenames: false
  files: \.(ya?ml|json)$
