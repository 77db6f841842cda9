import networkx as nx

from halfseen.graphs import essential


def test_one_dag_keeps_the_class(pc_graph):
    dag = pc_graph.to_dag()
    assert nx.is_directed_acyclic_graph(dag.to_networkx())
    assert (essential(dag.pdag) == pc_graph.pdag).all()
    assert dag.to_dagitty().startswith("dag {")
