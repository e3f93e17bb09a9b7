package queryapi_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/blobworld/blobworld/internal/stack"
	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi/resource"
)

func TestADamagedDocumentIsNamedAndRepaired(t *testing.T) {
	uri, ctx := testbed.StartMongo(t).URI("damage"), t.Context()
	d, documents := serveDAM(t, stack.Config{MongoURI: uri}), testbed.Database(t, uri).Collection("documents")
	d.effect(d.Put(ctx, "bad", resource.Fields{Key: "cat"}))
	d.effect(d.Put(ctx, "good", resource.Fields{Key: "tulips"}))
	d.settled("bad")
	const blobMap = "/v1/assets/bad/maps/blobs.png"
	named := func(answer reply) {
		t.Helper()
		require.Equal(t, http.StatusInternalServerError, answer.status, "%s", answer.body)
		require.Regexp(t, `"bad".* damaged.*reindex`, answer.problem(t).Detail)
	}
	repair := func() {
		d.effect(d.Retry(ctx, "bad"))
		d.settled("bad")
		require.Equal(t, http.StatusOK, send(t, "GET", d.URL+blobMap, "").status)
	}
	set := func(field string, value any) {
		_, err := documents.UpdateByID(ctx, "bad", bson.M{"$set": bson.M{field: value}})
		require.NoError(t, err)
	}

	for name, damage := range map[string]func(){
		"unreadable":   func() { set("signature", 7) },
		"inconsistent": func() { set("cells", bson.A{}) },
	} {
		t.Log(name)
		damage()
		named(send(t, "GET", d.URL+"/v1/assets/bad", ""))
		named(send(t, "GET", d.URL+blobMap, ""))
		named(send(t, "POST", d.URL+"/v1/search", `{"query":{"like":{"asset":"bad"}}}`))
		others := send(t, "POST", d.URL+"/v1/search", `{"outlines":true,"query":{"like":{"asset":"good"}}}`)
		require.Contains(t, string(others.body), `"asset":"bad","score"`, "as a result it spoils no search")
		repair()
	}

	set("layout.width", 1)
	named(send(t, "GET", d.URL+blobMap, ""))
	require.Contains(t, send(t, "POST", d.URL+"/v1/search", `{"query":{"like":{"asset":"bad","point":[0.5,0.5]}}}`).problem(t).Detail, "damaged")
	repair()

	_, err := documents.DeleteOne(ctx, bson.M{"_id": "bad"})
	require.NoError(t, err)
	named(send(t, "GET", d.URL+"/v1/assets/bad", ""))
	repair()

	t.Log("a damaged record is not taken for an outage")
	_, err = testbed.Database(t, uri).Collection("assets").UpdateByID(ctx, "bad", bson.M{"$set": bson.M{"width": "x"}})
	require.NoError(t, err)
	for _, method := range []string{"GET", "DELETE"} {
		problem := send(t, method, d.URL+"/v1/assets/bad", "").problem(t)
		require.Equal(t, http.StatusInternalServerError, problem.Status, method)
		require.Contains(t, problem.Detail, "record in the store is damaged")
	}
}
