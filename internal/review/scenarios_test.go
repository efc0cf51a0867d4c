package review_test

import (
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/github/githubtest/conform"
	"github.com/planward/planward/internal/review/publish"
)

// scenarios are played against both the server and "planward ci".
var scenarios = []func(*scene){
	nothingExpectedPassesWithNoComment,
	aMissingPlanFailsWithItsCause,
	anUnreadablePlanFailsWhileOtherJobsRun,
	aDeadlineEndsEveryWait,
	aFindingThatExplainsAMissingPlanOwnsIt,
	oneJobRunAgain,
	theNewestAttemptWins,
	aForkNeedsAMaintainer,
	aMergeGroupWithoutPlansTakesItsPullRequestsVerdicts,
	aMergeGroupWithPlansIsJudgedByThem,
	advisoryModeReportsAndPasses,
	anotherCIsCheckRunCarriesAPlan,
	aPullRequestCannotExcuseItself,
	settingsComeFromTheBaseBranchsTip,
	aPlanThatFitsTwoRootsCountsForNeither,
	aPlanCountsForItsOwnRootWhateverItsName,
	eachRootMayHaveAWorkflowOfItsOwn,
	aPlanIsFoundInAWorkflowThatSeemsToUploadNone,
	listedWorkspacesEachNeedAPlan,
	unlistedVariantsAreAllReviewed,
	whatArrivesUnexpectedIsReviewedToo,
	aBinaryPlanIsAFaultOnlyWhereItStandsAlone,
	aBranchBehindItsBaseIsToldToUpdate,
	aPlanOfTheTestMergeIsReviewedWithTheHeadsSource,
	secretsAreNamedAndNeverSent,
	anAcceptanceOutlivesAPushButNotAnotherDestroy,
	anAcceptanceIsOfWhatWasShown,
	refusedCommandsDoNothing,
	aForkGetsAPatch,
	pairAndUnpair,
	hostileTextStaysText,
	aMatrixNeedsEveryPlanOfAnAffectedRoot,
	everyWorkspaceIsAwaited,
	aJobThatNeedsAnotherIsAwaited,
	lintChangesNothing,
	jobsOfAnUnknownWorkflowAreJudgedByName,
	aJobMayFailAfterItsUpload,
	aPlanFromEitherRunOfACommitWillDo,
	anUntracedFileWaitsForItsPlan,
	whatAScriptOrATemplateReadsNeedsAPlan,
	aSubmoduleBumpNeedsAPlan,
	aPlanOfOtherSourceDoesNotCount,
	anOutdatedRawPlanDoesNotCount,
	aRawPlanOfAJobThatChecksOutTheBaseDoesNotCount,
	whatWasSeenOutlivesItsArtifact,
	dependabotNeedsAMaintainer,
	anOldRunCannotBeRepeated,
	aDocumentationChangeBehindADestroyPasses,
	anEntryNeedsOnlyItsOwnPlans,
	aMergeGroupWhosePlanFailsIsBlocked,
	aWorkflowsNameMayTellItsRoot,
	acceptAllCoversWhatWasShown,
	aDelayedCommandCoversOnlyEarlierFindings,
	labelsFollowThePlans,
	sourceAloneIsReviewedAtOnce,
}

// Each scenario asserts its verdicts in both forms, and both must leave the same comments.
func TestScenarios(t *testing.T) {
	t.Parallel()
	for _, play := range scenarios {
		name := runtime.FuncForPC(reflect.ValueOf(play).Pointer()).Name()
		t.Run(name[strings.LastIndex(name, ".")+1:], func(t *testing.T) {
			t.Parallel()
			comments := map[string][]string{}
			for _, form := range []string{"server", "ci"} {
				t.Run(form, func(t *testing.T) {
					w := &scene{T: t, gh: conform.New(t, githubtest.Options{NoRateLimits: true})}
					if form == "server" {
						w.serve()
					}
					play(w)
					comments[form] = w.visibleComments()
				})
			}
			if diff := cmp.Diff(comments["server"], comments["ci"]); len(comments) == 2 && diff != "" {
				t.Errorf("the comments differ (-server +ci):\n%s", diff)
			}
		})
	}
}

// accidental matches what differs between any two stand-ins: ports and ids.
var accidental = regexp.MustCompile(`127.0.0.1:\d+|/(runs|job)/\d+|<!-- reply \w+ -->`)

// visibleComments returns all that planward has said on the repository's pull requests.
func (w *scene) visibleComments() (said []string) {
	w.settle()
	for _, pull := range w.repo.Pulls() {
		for _, c := range pull.BotComments() {
			text, _ := publish.CutTrailer(c.Body)
			said = append(said, accidental.ReplaceAllString(text, ""))
		}
		for _, c := range pull.InlineComments() {
			said = append(said, c.Body)
		}
	}
	return said
}
