# One process for all files: a fix spans files, and each file stands for its module.
- id: tfshift-check
  name: tfshift check
  description: Fails if a changed module has an old pattern that tfshift can rewrite.
  entry: tfshift check
  language: node
  files: \.(tf|tofu|tf\.json|tofu\.json|go)$
  exclude: (^|/)(\.terraform|\.terragrunt-cache|vendor|node_modules)/
  require_serial: true

# --allow-dirty, since the files of a commit that is being made are not committed yet.
- id: tfshift-migrate
  name: tfshift migrate
  description: Rewrites the old patterns in each changed module.
  entry: tfshift migrate --allow-dirty
  language: node
  files: \.(tf|tofu|tf\.json|tofu\.json|go)$
  exclude: (^|/)(\.terraform|\.terragrunt-cache|vendor|node_modules)/
  require_serial: true
