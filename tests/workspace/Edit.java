import java.io.File;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.formats.*;
import org.semanticweb.owlapi.model.*;
import org.semanticweb.owlapi.util.OWLEntityRemover;

/** Edits a workspace's exports as Protégé would. Arguments: the workspace, and the folder to save into. */
public class Edit {
  static final String SKOS = "http://www.w3.org/2004/02/skos/core#";
  static final OWLDataFactory F = OWLManager.getOWLDataFactory();

  public static void main(String[] args) throws Exception {
    for (String name : new String[] {"thesaurus.ttl", "ontology.owl"}) {
      var ontology = OWLManager.createOWLOntologyManager().loadOntologyFromOntologyDocument(new File(args[0], name));
      ontology.saveOntology(IRI.create(new File(args[1], "untouched-" + name)));
      edit(ontology, name.endsWith(".owl"));
      ontology.saveOntology(IRI.create(new File(args[1], name)));
      ontology.saveOntology(new OWLXMLDocumentFormat(), IRI.create(new File(args[1], name + ".owx")));
    }
  }

  static void edit(OWLOntology o, boolean classes) {
    String own = o.getOntologyID().getOntologyIRI().get().toString(), base = own + "/";
    var label = classes ? F.getRDFSLabel() : F.getOWLAnnotationProperty(SKOS + "prefLabel");

    remove(o, a -> isLink(a) && mentions(a, base + "gear-pump") && mentions(a, base + "displacement-pump"));
    o.add(link(classes, base + "gear-pump", base + "compressor"));

    remove(o, a -> says(a, "impeller"));
    o.add(F.getOWLAnnotationAssertionAxiom(label, IRI.create(base + "impeller"), F.getOWLLiteral("vane wheel", "en")));
    remove(o, a -> says(a, "PD pump"));

    var remover = new OWLEntityRemover(Set.of(o));
    entity(classes, base + "rotor").accept(remover);
    o.applyChanges(remover.getChanges());

    o.add(F.getOWLDeclarationAxiom(entity(classes, own + "#ScrewPump")));
    o.add(link(classes, own + "#ScrewPump", base + "pump"));

    var comment = F.getOWLLiteral("Ask <Ops> about \"größe\".\nSoon.", "en");
    o.add(F.getOWLAnnotationAssertionAxiom(F.getRDFSComment(), IRI.create(base + "pump"), comment));
    if (classes) {
      var hasPart = F.getOWLObjectProperty("https://my.example/hasPart");
      var part = F.getOWLObjectSomeValuesFrom(hasPart, F.getOWLClass(base + "valve"));
      o.add(F.getOWLSubClassOfAxiom(F.getOWLClass(base + "pump"), part));
      o.add(F.getOWLDisjointClassesAxiom(F.getOWLClass(base + "machine"), F.getOWLClass(base + "part")));
    }
  }

  static OWLEntity entity(boolean classes, String iri) {
    return classes ? F.getOWLClass(iri) : F.getOWLNamedIndividual(iri);
  }

  static OWLAxiom link(boolean classes, String child, String parent) {
    if (classes) return F.getOWLSubClassOfAxiom(F.getOWLClass(child), F.getOWLClass(parent));
    var broader = F.getOWLObjectProperty(SKOS + "broader");
    return F.getOWLObjectPropertyAssertionAxiom(broader, F.getOWLNamedIndividual(child), F.getOWLNamedIndividual(parent));
  }

  /** The skos:narrower that mirrors a link is left behind, as a person would leave it. */
  static boolean isLink(OWLAxiom axiom) {
    return axiom instanceof OWLSubClassOfAxiom || mentions(axiom, SKOS + "broader");
  }

  static boolean mentions(OWLAxiom axiom, String iri) {
    return axiom.signature().anyMatch(entity -> entity.toStringID().equals(iri));
  }

  static boolean says(OWLAxiom axiom, String text) {
    return axiom instanceof OWLAnnotationAssertionAxiom
        && ((OWLAnnotationAssertionAxiom) axiom).getValue().equals(F.getOWLLiteral(text, "en"));
  }

  static void remove(OWLOntology o, Predicate<OWLAxiom> which) {
    o.remove(o.axioms().filter(which).collect(Collectors.toList()));
  }
}
