terraform {
  source = "${get_repo_root()}/modules//a"
}
