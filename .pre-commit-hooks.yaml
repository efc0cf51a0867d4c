- id: planward
  name: planward review
  description: Find forgotten moved blocks and faulty refactorings in the change being committed.
  entry: planward review
  args: [--base-ref, HEAD]
  language: golang
  files: &terraform \.(tf|tofu|tfvars|hcl)(\.json)?$
  pass_filenames: false
  require_serial: true

- id: planward-fix
  name: planward fix
  description: Write the moved blocks that the change being committed lacks.
  entry: planward fix
  args: [--base-ref, HEAD]
  language: golang
  files: *terraform
  pass_filenames: false
  require_serial: true
