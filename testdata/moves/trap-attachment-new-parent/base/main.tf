resource "aws_iam_policy" "deploy" {
  name   = "release"
  policy = local.release
}

resource "aws_iam_user" "ci" {
  count = 2
  name  = "ci-${["jenkins", "drone"][count.index]}"
}

resource "aws_iam_access_key" "ci" {
  count = 2
  user  = aws_iam_user.ci[count.index].id
}

resource "aws_iam_user_policy" "ci" {
  count  = 2
  name   = "registry-login"
  user   = aws_iam_user.ci[count.index].id
  policy = local.login
}

resource "aws_iam_user_policy_attachment" "ci" {
  count      = 2
  user       = aws_iam_user.ci[count.index].id
  policy_arn = aws_iam_policy.deploy.arn
}
