import java.io.File;
import java.util.stream.Collectors;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.formats.OWLXMLDocumentFormat;
import org.semanticweb.owlapi.formats.RDFXMLDocumentFormat;
import org.semanticweb.owlapi.io.RDFParserMetaData;
import org.semanticweb.owlapi.model.*;
import org.semanticweb.owlapi.profiles.OWL2DLProfile;

/** Prints a line of tab-separated facts for each file. With --save, also writes it again as Protégé would. */
public class Inspect {
    static final String OI = "https://w3id.org/onto-induce#";

    public static void main(String[] arguments) throws Exception {
        boolean save = false;
        for (String argument : arguments) {
            if (argument.equals("--save")) save = true;
            else System.out.println(inspect(new File(argument), save));
        }
    }

    static String inspect(File file, boolean save) throws Exception {
        OWLOntologyManager manager = OWLManager.createOWLOntologyManager();
        manager.getIRIMappers().add((OWLOntologyIRIMapper) iri -> IRI.create(new File(file, "imports-are-refused")));
        OWLOntology ontology = manager.loadOntologyFromOntologyDocument(file);
        RDFParserMetaData parsed = (RDFParserMetaData) ontology.getFormat().getOntologyLoaderMetaData().get();
        String facts = String.join("\t",
            "" + parsed.getUnparsedTriples().count(),
            "" + ontology.getAxiomCount(AxiomType.SUBCLASS_OF),
            "" + ontology.axioms().flatMap(OWLAxiom::annotations).filter(a -> is(a.getProperty(), "confidence")).count(),
            "" + ontology.axioms(AxiomType.ANNOTATION_ASSERTION).filter(a -> is(a.getProperty(), "quote")).count(),
            new OWL2DLProfile().checkOntology(ontology).getViolations().stream()
                .map(violation -> violation.toString().replaceAll("\\s+", " "))
                .collect(Collectors.joining("\t")));
        if (save) {
            manager.saveOntology(ontology, new RDFXMLDocumentFormat(), IRI.create(new File(file + ".saved.owl")));
            manager.saveOntology(ontology, new OWLXMLDocumentFormat(), IRI.create(new File(file + ".saved.owx")));
        }
        return facts;
    }

    static boolean is(OWLAnnotationProperty property, String name) {
        return property.getIRI().toString().equals(OI + name);
    }
}
