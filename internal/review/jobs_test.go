package review_test

import (
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

// matrixWorkflow plans app once for each value of a matrix. STEP is the plan's command.
const matrixWorkflow = `name: terraform
on: [pull_request]
jobs:
  lint:
    runs-on: ubuntu-latest
    steps: [{run: make lint}]
  plan:
    runs-on: ubuntu-latest
    strategy: {matrix: {env: [VALUES]}}
    steps:
      - working-directory: app
        run: STEP -out=tfplan && terraform show -json tfplan > plan.json
      - uses: actions/upload-artifact@v4
        with: {name: "tfplan-${{ matrix.env }}", path: app/plan.json}
`

func matrix(values, step string) files {
	return files{workflowFile: strings.NewReplacer("VALUES", values, "STEP", step).Replace(matrixWorkflow)}
}

// devAndProd is a matrix over two files of values.
func devAndProd() files {
	return join(matrix("dev, prod", "terraform plan -var-file=${{ matrix.env }}.tfvars"),
		files{"app/dev.tfvars": "# dev\n", "app/prod.tfvars": "# prod\n"})
}

func aMatrixNeedsEveryPlanOfAnAffectedRoot(w *scene) {
	s := update(w, "app")
	w.start(s.head, devAndProd())
	pull := w.open(files{"app/prod.tfvars": "# prod, edited\n"})
	run := pull.StartRun(jobs("plan (dev)", "plan (prod)"))
	run.Finish("plan (dev)", "success", s.raw("tfplan-dev"))
	w.expect(pull.Head(), inProgress, "app@prod")
	run.Finish("plan (prod)", "failure")
	w.expect(pull.Head(), "failure", "no plan for `app@prod`", "`plan (prod)` failed")

	// The root is affected, so the job of its other state is accounted for too.
	w.elapse(time.Minute)
	run.Rerun()
	run.Finish("plan (prod)", "success", s.raw("tfplan-prod"))
	w.expect(pull.Head(), inProgress, "app@dev")
	run.Finish("plan (dev)", "cancelled")
	w.expect(pull.Head(), "failure", "no plan for `app@dev`", "!no plan for `app@prod`")
	w.elapse(time.Minute)
	run.Rerun("plan (dev)")
	run.Finish("plan (dev)", "success", s.raw("tfplan-dev"))
	w.expect(pull.Head(), "success")
}

func everyWorkspaceIsAwaited(w *scene) {
	s := update(w, "app")
	w.start(s.base, matrix("default, us", "TF_WORKSPACE=${{ matrix.env }} terraform plan"))
	pull := w.open(s.head)
	run := pull.StartRun(jobs("plan (default)", "plan (us)"))
	run.Finish("plan (default)", "success", s.raw("tfplan-default"))
	w.expect(pull.Head(), inProgress, "1 of 2", "app@us")
	run.Finish("plan (us)", "success")
	w.expect(pull.Head(), "failure", "no plan for `app@us`", "uploaded none")
}

func aJobThatNeedsAnotherIsAwaited(w *scene) {
	s := update(w, "app")
	later := "  prod:\n    needs: [plan, lint]\n    steps:\n      - uses: actions/upload-artifact@v4\n" +
		"        with: {name: tfplan-prod, path: plan.json}\n  lint:\n    steps: [{run: make}]\n"
	w.start(s.base, files{workflowFile: workflow + later})
	pull := w.open(s.head)
	run := pull.StartRun(githubtest.RunSpec{Jobs: []string{"plan", "lint"}, Later: []string{"prod"}})
	run.Finish("plan", "success", s.raw("tfplan"))
	run.Finish("lint", "success")
	w.elapse(time.Minute)
	w.expect(pull.Head(), inProgress)
	run.Start("prod")
	run.Finish("prod", "failure")
	w.expect(pull.Head(), "failure", "`prod` failed")
}

func lintChangesNothing(w *scene) {
	s := update(w, "app")
	w.start(s.base, devAndProd(),
		files{".github/workflows/ci.yml": "on: pull_request\njobs: {slow: {steps: [{run: make}]}}\n"})
	pull := w.open(s.head)
	other := pull.StartRun(githubtest.RunSpec{Workflow: "ci.yml", Jobs: []string{"slow"}})
	run := pull.StartRun(jobs("lint", "plan (dev)", "plan (prod)"))
	run.Finish("plan (dev)", "success", s.raw("tfplan-dev"))
	run.Finish("plan (prod)", "success", s.raw("tfplan-prod"))
	w.expect(pull.Head(), "success")
	run.Finish("lint", "failure")
	other.Finish("slow", "failure")
	w.expect(pull.Head(), "success")

	pull.Push(files{"n": "1"})
	run = pull.StartRun(jobs("lint", "plan (dev)", "plan (prod)"))
	run.Finish("plan (dev)", "success", s.raw("tfplan-dev"))
	run.Finish("plan (prod)", "failure")
	w.expect(pull.Head(), "failure", "`plan (prod)` failed")
}

func jobsOfAnUnknownWorkflowAreJudgedByName(w *scene) {
	s := update(w, "app")
	w.start(s.base, files{workflowFile: "jobs: [this is no workflow\n"})
	for _, test := range []struct{ job, conclusion, want string }{
		{"plan (us)", "failure", "failure"},
		{"plan (us)", "success", "failure"},
		{"plan (us)", "skipped", "failure"},
		{"us", "cancelled", "failure"},
		{"us", "success", "success"},
		{"terraform fmt", "failure", "success"},
	} {
		w.Log(test)
		pull := w.open(s.head, files{"case": test.job + test.conclusion})
		run := pull.StartRun(jobs("plan (eu)", test.job))
		run.Finish("plan (eu)", "success", s.raw("tfplan-eu"))
		if test.job != "terraform fmt" {
			w.expect(pull.Head(), inProgress)
		}
		run.Finish(test.job, test.conclusion)
		w.expect(pull.Head(), test.want)
	}
}

func aWorkflowsNameMayTellItsRoot(w *scene) {
	app, net := update(w, "app"), mended(w, "net")
	w.start(app.base, net.head, files{workflowFile: githubtest.Deleted})
	pull := w.open(app.head)
	pull.StartRun(githubtest.RunSpec{Workflow: "net.yml"}).Finish("plan", "failure")
	pull.StartRun(githubtest.RunSpec{Workflow: "app.yml"}).Finish("plan", "success", app.raw("tfplan"))
	w.expect(pull.Head(), "success")
}

func aJobMayFailAfterItsUpload(w *scene) {
	s := update(w, "app")
	w.start(s.base)
	pull := w.open(s.head)
	run := pull.StartRun(jobs("plan (eu)", "plan (us)"))
	run.Finish("plan (eu)", "failure", s.raw("tfplan-eu"))
	run.Finish("plan (us)", "success", s.raw("tfplan-us"))
	w.expect(pull.Head(), "success")

	// One job's second artifact is not the other's plan.
	pull.Push(files{"n": "1"})
	run = pull.StartRun(jobs("plan (eu)", "plan (us)"))
	run.Finish("plan (eu)", "failure")
	run.Finish("plan (us)", "success", s.raw("tfplan"), s.raw("tfplan-copy"))
	w.expect(pull.Head(), "failure", "`plan (eu)` failed")
}

func aPlanFromEitherRunOfACommitWillDo(w *scene) {
	s := update(w, "app")
	w.start(s.base)
	pull := w.open(s.head)
	pull.StartRun(jobs("plan")).Finish("plan", "cancelled")
	pull.RunCI(s.raw("tfplan"))
	w.expect(pull.Head(), "success")
}

func anUntracedFileWaitsForItsPlan(w *scene) {
	s := update(w, "app")
	reads := files{"app/read.tf": "locals {\n  text = file(\"${path.module}/../data/${terraform.workspace}.txt\")\n}\n"}
	w.start(s.head, reads, files{"data/default.txt": "1"})
	w.expect(w.open(files{"docs/guide.md": "Notes\n"}).Head(), "success")
	pull := w.open(files{"data/default.txt": "2"})
	run := pull.StartRun(jobs("plan"))
	w.expect(pull.Head(), inProgress)
	run.Finish("plan", "failure")
	w.expect(pull.Head(), "failure", "no plan for `app`")
}

func whatAScriptOrATemplateReadsNeedsAPlan(w *scene) {
	w.start(files{
		"app/main.tf": `data "external" "a" { program = ["../scripts/a.sh"] }` + "\n" +
			`locals { b = templatefile("b.yaml", {}) }` + "\n",
		"app/b.yaml": `${file("../data/b.txt")}`, "scripts/a.sh": ". ../lib/a.sh\n", "lib/a.sh": "cat ../data/a.txt\n",
	})
	w.expect(w.open(files{"data/c.txt": "1"}).Head(), "success")
	for _, file := range []string{"data/a.txt", "data/b.txt"} {
		pull := w.open(files{file: "1"})
		pull.StartRun(jobs("plan")).Finish("plan", "failure")
		w.expect(pull.Head(), "failure", "no plan for `app`")
	}
}

func aSubmoduleBumpNeedsAPlan(w *scene) {
	w.start(files{
		"app/main.tf": "module \"net\" {\n  source = \"../vendor/net\"\n}\n",
		"vendor":      githubtest.Submodule(strings.Repeat("1", 40)),
	})
	pull := w.open(files{"vendor": githubtest.Submodule(strings.Repeat("2", 40))})
	pull.StartRun(jobs("plan")).Finish("plan", "failure")
	w.expect(pull.Head(), "failure", "no plan for `app`")
}

func aPlanOfOtherSourceDoesNotCount(w *scene) {
	s, other := update(w, "app"), mended(w, "app")
	w.start(s.base)
	pull := w.open(s.head)
	pull.RunCI(other.packed(w, "planward", plan.Origin{Root: "app"}))
	w.expect(pull.Head(), "failure")
}

func whatWasSeenOutlivesItsArtifact(w *scene) {
	blocked, calm := rename(w, "net"), update(w, "app")
	w.start(blocked.head, calm.base)
	for i, lose := range []func(*githubtest.Run){
		(*githubtest.Run).ExpireArtifacts, (*githubtest.Run).DeleteArtifacts, (*githubtest.Run).Delete,
	} {
		name := strconv.Itoa(i)
		// No root is affected, so only the plan that came stands between this change and a pass.
		pull := w.open(files{"n": name})
		run := pull.RunCI(blocked.raw("tfplan"))
		w.expect(pull.Head(), "failure", "missed-move")
		lose(run)
		w.obeyed(pull, maintainer, "/planward review")
		w.expect(pull.Head(), "failure", "missed-move")
		w.obeyed(pull, maintainer, "/planward accept missed-move local_file.config only a file")
		w.expect(pull.Head(), "success")

		pull = w.open(calm.head, files{"n": name})
		run = pull.RunCI(calm.raw("tfplan"))
		w.expect(pull.Head(), "success")
		lose(run)
		w.obeyed(pull, maintainer, "/planward review")
		w.expect(pull.Head(), "success")
	}

	pull := w.open(files{"n": "unreadable"})
	run := pull.RunCI(githubtest.Zip("tfplan", files{"plan.json": "{"}))
	w.expect(pull.Head(), "failure", "unreadable")
	run.DeleteArtifacts()
	w.obeyed(pull, maintainer, "/planward review")
	w.expect(pull.Head(), "failure", "expired or was deleted")
}

func dependabotNeedsAMaintainer(w *scene) {
	s := update(w, "app")
	w.start(s.base)
	pull := w.repo.OpenPull(githubtest.PullSpec{Author: "dependabot[bot]", Files: s.head})
	pull.StartRun(githubtest.RunSpec{Actor: "dependabot[bot]"}).Finish("plan", "failure")
	w.expect(pull.Head(), "action_required", "Dependabot secrets", "/planward accept plan-missing app")
}

func anOldRunCannotBeRepeated(w *scene) {
	s := update(w, "app")
	w.start(s.base)
	pull := w.open(s.head)
	pull.StartRun(jobs("plan")).Finish("plan", "failure")
	w.expect(pull.Head(), "failure", "run it again", "!30 days")
	w.elapse(31 * 24 * time.Hour)
	w.obeyed(pull, maintainer, "/planward review")
	w.expect(pull.Head(), "failure", "30 days", "Push a commit", "!run it again")
}

func anOutdatedRawPlanDoesNotCount(w *scene) {
	dir := testenv.Path(w, "internal", "analysis", "state", "testdata", "computed")
	planned, err := githubtest.ReadFiles(os.DirFS(dir))
	testenv.Must(w, err)
	s := story{plan: string(testenv.ReadFile(w, dir+".json.gz"))}
	w.start(planned)
	for _, edit := range []files{
		{"main.tf": strings.Replace(planned["main.tf"], `"platform"`, `"data"`, 1)}, {"run.sh": "echo two\n"},
	} {
		pull := w.open(edit)
		run := pull.RunCI(s.raw("tfplan"))
		w.expect(pull.Head(), "failure", "plan-mismatch")
		run.ExpireArtifacts() // the copy that is kept has those values sealed
		w.obeyed(pull, maintainer, "/planward review")
		w.expect(pull.Head(), "failure", "plan-mismatch")
	}
	pull := w.open(files{"sites/a.txt": "only its name counts\n"})
	pull.RunCI(s.raw("tfplan"))
	w.expect(pull.Head(), "success")
}

func aRawPlanOfAJobThatChecksOutTheBaseDoesNotCount(w *scene) {
	const workflow = `on: pull_request_target
jobs:
  plan:
    runs-on: ubuntu-latest
    steps:
      - {uses: actions/checkout@v4, with: {ref: "REF"}}
      - {working-directory: app, run: "FIRST terraform plan -out=tfplan && terraform show -json tfplan > plan.json"}
      - {uses: actions/upload-artifact@v4, with: {name: tfplan, path: app/plan.json}}
`
	s := update(w, "app")
	w.start(s.base)
	for _, test := range []struct{ ref, first, conclusion, phrase string }{
		{"", "", "failure", "that of the base branch"},
		{"${{ github.base_ref }}", "", "failure", "that of the base branch"},
		{"${{ github.event.pull_request.head.sha }}", "", "success", ""},
		{"", "gh pr checkout 1 &&", "success", ""},
	} {
		edited := strings.NewReplacer("REF", test.ref, "FIRST", test.first).Replace(workflow)
		pull := w.open(s.head, files{workflowFile: edited})
		pull.StartRun(githubtest.RunSpec{Event: "pull_request_target"}).Finish("plan", "success", s.raw("tfplan"))
		w.expect(pull.Head(), test.conclusion, test.phrase)
	}
}
