resource "aws_iam_policy" "release" {
  name   = "release"
  policy = local.release
}

resource "aws_iam_user" "deployer" {
  for_each = toset(["buildkite", "drone"])
  name     = "ci-${each.key}"
}

resource "aws_iam_access_key" "deployer" {
  for_each = aws_iam_user.deployer
  user     = each.value.id
}

resource "aws_iam_user_policy" "deployer" {
  for_each = aws_iam_user.deployer
  name     = "registry-login"
  user     = each.value.id
  policy   = local.login
}

resource "aws_iam_user_policy_attachment" "deployer" {
  for_each   = aws_iam_user.deployer
  user       = each.value.id
  policy_arn = aws_iam_policy.release.arn
}
